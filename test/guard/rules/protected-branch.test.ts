import { beforeAll, expect, test } from 'vitest'
import { inspect } from '../../../src/guard.ts'
import { isProtectedBranch } from '../../../src/inspect.ts'
import { isolateGit, rulesBrokenBy, sharedRepository } from '../../support/guard.ts'
import { createRepository } from '../../support/repository.ts'

const config = { protectedBranches: ['main', 'release/*'], useForceWithLease: false }
const { path: cwd, sh } = sharedRepository({ 'a.txt': '' })

beforeAll(() => {
  isolateGit()
  sh('git checkout -qb feature; git config branch.feature.merge refs/heads/main')
})

test.for([
  'git push -f origin main',
  'git push --force-with-lease origin HEAD:main',
  'git push --force-with-lease=main:abc origin feature main',
  'git push origin +feature:refs/heads/release/1.x/hotfix',
  'git push origin "+$SHA:main"',
  'git push -f origin "release/$VERSION"',
  'git push origin :heads/main',
  'git push -d origin feature main',
  'git push --all -f',
  'git push --mirror',
  "git push origin '+refs/heads/*:refs/heads/*'",
  'git push -f origin :',
  'git -c push.default=upstream push -f',
  'git -c push.default=matching push -f',
  'git -c remote.origin.push=+HEAD:main push',
  'git checkout main && git push -f',
  'git switch main && git push -f origin HEAD',
  'git switch -c release/2 && git push --force-with-lease origin "$(git branch --show-current)"',
  'git branch -M main && git push -f',
  'git branch -d main',
  `echo '{"sha":"1234567","force":true}' | gh api -X PATCH repos/o/r/git/refs/heads/main --input -`,
  'gh api -X DELETE "repos/o/r/git/refs/heads/main?per_page=1"',
])('%s is denied', (command) => {
  const { findings } = inspect(command, { cwd, config })
  expect(findings).toContainEqual(expect.objectContaining({ rule: 'protected-branch', decision: 'deny' }))
})

test.for([
  'git push origin main',
  'git push -f',
  'git push -f origin main:feature',
  'git push -f origin maintenance release',
  'git push origin main +feature',
  'git push --force-with-lease=feature origin feature main',
  'git push -f origin refs/tags/main',
  'git push -f origin tag main',
  'git push -f --tags',
  'git push -fn origin main',
  'git push -f main',
  'git push -f origin "feat/$NAME"',
  "git push -f origin 'refs/heads/*:refs/heads/backup/*'",
  'git checkout main && git checkout - && git push -f',
  'git checkout main -- a.txt && git push -f',
  'git branch -dr origin/main',
])('%s passes', (command) => {
  expect(rulesBrokenBy(command, { cwd, config }).filter((rule) => rule !== 'direct-push')).toEqual([])
})

test.for([
  ['no commit', 'git symbolic-ref HEAD refs/heads/release/1', '.', ['protected-branch']],
  ['a detached head', 'git checkout -q --detach', '.', []],
  ['a linked worktree on another branch', 'git worktree add -q ../linked', '../linked', []],
  [
    'a linked worktree on the branch',
    'git checkout -qb x; git worktree add -q ../linked main',
    '../linked',
    ['protected-branch'],
  ],
  ['a mirror', 'git clone -q --mirror . ../mirror.git', '../mirror.git', ['protected-branch']],
])('a forced push from %s', ([, setup, directory, rules]) => {
  const repository = createRepository({ 'a.txt': '' })
  repository.sh(setup)
  expect(rulesBrokenBy(`git -C ${directory} push -f`, { cwd: repository.path, config })).toEqual(rules)
})

test('a prune deletes the protected branch that is missing here', () => {
  const command = "git push --prune origin 'refs/heads/*:refs/heads/*'"
  expect(rulesBrokenBy(command, { cwd, config: { protectedBranches: ['main'] } })).toEqual(['direct-push'])
  expect(rulesBrokenBy(command, { cwd, config: { protectedBranches: ['stable'] } })).toEqual(['protected-branch'])
})

test.for([
  ['v[0-9].x', 'v1$REST', 'ask'],
  ['v?.x', 'v1$REST', 'ask'],
  ['*-stable', '$VERSION-stable', 'deny'],
  ['v?.x', 'w$REST', 'allow'],
])('with %s protected, deleting %s is judged by what is known of the name', ([pattern, branch, decision]) => {
  const settings = { protectedBranches: [pattern], unresolved: 'ask', rules: { discard: 'off' } }
  expect(inspect(`git branch -d "${branch}"`, { cwd, config: settings }).decision).toBe(decision)
})

test('no lease is offered for a protected branch', () => {
  const { findings } = inspect('git push -f origin main', { cwd, config: { protectedBranches: ['main'] } })
  expect(findings.map(({ fix }) => fix)).toEqual([undefined, undefined])
})

test('other parts can ask about a name', () => {
  expect(['release/1', 'feature'].map((name) => isProtectedBranch(name, { cwd, config }))).toEqual([true, false])
})
