import { expect } from 'vitest'
import { inspectChecked } from '../../support/guard.ts'
import { createWorld, test } from './support.ts'

const AMENDED = 'git checkout -q other && git branch -qu origin/other && git commit -q --amend -m mine'
const COLLEAGUE = `git clone -q -b other ../origin.git ../theirs && cd ../theirs
  work >theirs.txt && git add . && git commit -qm theirs && git push -q`

const FORCED = [
  'git push -f',
  'git push origin +other',
  'git push --force origin HEAD',
  'git push -f origin HEAD:other',
  'git push -f ../origin.git other',
  'git branch copy; git push -f origin copy:other',
]

const tipOf = (world: ReturnType<typeof createWorld>) =>
  world.run('git -C ../origin.git log -1 --format=%s other').stdout

/** The world after the correction of the last command has run, if there is one. */
function afterCorrection(steps: string[], script: string) {
  const commands = script.split('; ')
  const world = createWorld([...steps, ...commands.slice(0, -1)])
  const { fix, rule } = inspectChecked(commands.at(-1)!, { cwd: world.cwd }).findings[0]!
  expect(rule).toBe('force-push')
  if (fix) world.run(fix)
  return world
}

test.for(FORCED)('the correction of %s replaces only my own commit', (command) => {
  expect(tipOf(afterCorrection([AMENDED], command))).toBe('mine\n')
  expect(tipOf(afterCorrection([AMENDED, COLLEAGUE], command))).toBe('theirs\n')
  expect(tipOf(afterCorrection([AMENDED, COLLEAGUE, 'git fetch -q'], command))).toBe('theirs\n')
})

test('a tag has no remote-tracking ref, so the denial says how to write its lease', () => {
  const { cwd } = createWorld(['git tag v1 HEAD~1 && git push -q origin v1 && git tag -f v1'])
  const [finding] = inspectChecked('git push -f origin v1', { cwd }).findings
  expect(finding!.fix).toBeUndefined()
  expect(finding!.message).toContain('--force-with-lease=REF:ID')
})

test.for([
  ['git push --force-with-lease', [], false],
  ['git push --force-with-lease', [COLLEAGUE], false],
  ['git push --force-with-lease', [COLLEAGUE, 'git fetch -q'], true],
  ['git push --force-with-lease=other:$(git rev-parse origin/other)', [COLLEAGUE, 'git fetch -q'], true],
  ['git push --force-with-lease --force-if-includes', [COLLEAGUE, 'git fetch -q'], false],
  ['git fetch && git push --force-with-lease', [COLLEAGUE], true],
  ['git fetch origin main && git push --force-with-lease', [COLLEAGUE], false],
  ['git pull --rebase && git push --force-with-lease', [COLLEAGUE], false],
] as const)('%s asks just when it erases the commit of a colleague (%#)', ([command, steps, erases]) => {
  const world = createWorld([AMENDED, ...steps])
  const { decision } = inspectChecked(command, { cwd: world.cwd })
  const work = world.work()
  world.run(command)
  const versions = world.versions()
  expect([decision === 'ask', work.some((version) => !versions.has(version))]).toEqual([erases, erases])
})

test("to delete the remote's default branch asks, though its commits are here", () => {
  const { cwd } = createWorld(['git remote set-head origin other', 'git branch -q -f feat other'])
  const messages = (branch: string) =>
    inspectChecked(`git push origin :${branch}`, { cwd }).findings.map(({ message }) => message)
  expect(messages('other')).toEqual([expect.stringContaining('default branch')])
  expect(messages('feat')).toEqual([])
})
