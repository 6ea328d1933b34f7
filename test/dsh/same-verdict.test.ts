// Every way into the guard must give one verdict.
import { expect, test } from 'vitest'
import { readSettings } from '../../src/config/read-settings.ts'
import { judge } from '../../src/guard/judge.ts'
import '../../src/syntax/load-node.ts'
import { newUser } from '../support/cli-user.ts'
import { bash } from '../support/model.ts'
import { useHost } from './support.ts'

const given = { protectedBranches: ['stable'], requirePrBody: true, rules: { 'force-push': 'deny' } }

const CASES = [
  ['git status; echo git push -f', []],
  ['git push -o -f nowhere dev', []],
  ['F=-F; git push ${F,,} nowhere dev', ['force-push']],
  ['git push nowhere :stable', ['protected-branch']],
  ["git -c alias.c=commit c -m wip && bash -c 'gh pr new --fill'", ['commit', 'pr']],
]

/** An agent's call has no standard input. A stored script may be given some, so lint cannot say. */
const WITHOUT_INPUT = [
  ['git commit -F -', ['commit']],
  ['gh pr create -t one -F -', ['pr']],
]

const rulesOf = ({ findings }) => [...new Set(findings.map(({ rule }) => rule))]
const rulesNamedIn = (text) => [...new Set(Array.from(text.matchAll(/\[([a-z-]+)\] /g), ([, rule]) => rule))]

test('the page, the hook, DSH, check and lint agree', async () => {
  const [user, host] = await Promise.all([newUser(), useHost({ settings: given })])
  user.write(user.settingsFile, JSON.stringify(given))
  const reported = async (...args) => rulesOf(JSON.parse((await user.gitkeel(...args)).stdout))

  for (const row of [...CASES, ...WITHOUT_INPUT]) {
    const [command, rules] = row
    user.repository.write({ 'stored.sh': command })
    const found = {
      page: rulesOf(judge(command, { settings: readSettings(given).settings })),
      hook: rulesNamedIn((await user.hook('claude', command)).stdout),
      dsh: rulesNamedIn((await host.run(bash(command)))[0]),
      check: await reported('check', '--json', '--', command),
      lint: await reported('lint', '--format', 'json', 'stored.sh'),
    }
    const lint = CASES.includes(row) ? rules : []
    expect(found, command).toEqual({ page: rules, hook: rules, dsh: rules, check: rules, lint })
  }
})
