import { beforeAll, describe, expect, test } from 'vitest'
import { defineRule, inspect } from '../../src/guard.ts'
import { isolateGit, rulesBrokenBy, sharedRepository } from '../support/guard.ts'
import { createRepository } from '../support/repository.ts'

beforeAll(isolateGit)
const { path: cwd } = sharedRepository()

test.for([
  ['git push -f', { enforce: false }, 'allow'],
  ['git push -f', { useForceWithLease: false }, 'allow'],
  ['git push -f', { useForceWithLease: false, rules: { 'force-push': 'deny' } }, 'allow'],
  ['git push -f', { rules: { 'force-push': 'ask' } }, 'ask'],
  ['git push -f', { rules: { commit: 'off' }, strictCommit: undefined, github: {} }, 'deny'],
  ['git commit -m wip', { strictCommit: false }, 'allow'],
  ['gh pr create', { requirePrBody: false }, 'allow'],
  ['git worktree add x', { rules: { worktree: 'deny' } }, 'deny'],
  ['git worktree add x', { rules: { worktree: 'off' } }, 'allow'],
  ['git push $FLAGS', {}, 'allow'],
  ['git push $FLAGS', { unresolved: 'ask' }, 'ask'],
  ['git push $FLAGS', { unresolved: 'deny' }, 'deny'],
  ['git push $FLAGS', { unresolved: 'deny', rules: { 'force-push': 'ask' } }, 'ask'],
  ['$GIT push -f', { unresolved: 'ask' }, 'ask'],
  ['git $COMMAND', { unresolved: 'ask' }, 'ask'],
  ['git $COMMAND', {}, 'allow'],
  ['git "$@"', {}, 'allow'],
  ['"$GIT" worktree add x', {}, 'ask'],
  ['git worktree $ACTION', { unresolved: 'deny' }, 'ask'],
  ['git status $FLAGS; $EDITOR file', { unresolved: 'deny' }, 'allow'],
])('%s under %j gives %s', ([command, config, decision]) => {
  expect(inspect(command, { cwd, config }).decision).toBe(decision)
})

test.for([
  [
    () => inspect('ls', { cwd, config: { rules: { commit: 'never' } } }),
    '"rules.commit" must be "deny" or "ask" or "off"',
  ],
  [() => inspect('ls', { cwd, config: { protectedBranches: 'main' } }), '"protectedBranches" must be a list'],
  [() => inspect('ls'), '"cwd"'],
  [() => inspect(undefined, { cwd }), 'must be a string'],
  [() => defineRule({ id: 'No Good' }), 'kebab-case'],
  [() => defineRule({ id: 'x', on: 'x', decision: 'deny', message: 'x' }), 'has no "check"'],
])('a wrong argument is named: $1', ([call, message]) => {
  expect(call).toThrow(message)
})

test.for([
  ['git worktree add ..\\x', ['worktree']],
  ['& "C:\\Program Files\\Git\\cmd\\git.exe" worktree prune; if ($?) { ls }', ['worktree']],
  ['git worktree list', []],
  ['git config --worktree a.b c; git add .worktrees/x worktree.go', []],
  ['git push -f; git commit -m "$($x | % { $_ })', ['unreadable']],
])('in PowerShell, %s breaks %j', ([command, rules]) => {
  expect(rulesBrokenBy(command, { cwd, shell: 'pwsh' })).toEqual(rules)
})

test.for([
  ['git worktree add "../x', ['worktree']],
  ['git -C "my repo" -c a=b push "', ['unreadable']],
  ["g''it commit -m 'x", ['unreadable']],
  ['gh pr new (', ['unreadable']],
  ['git stash drop )', ['unreadable']],
  ['git stash list )', []],
  ['gh pr view "', []],
  ['echo "digit push', []],
  ['git push -f\necho "', ['force-push']],
])('the unparsed %j breaks %j', ([command, rules]) => {
  expect(rulesBrokenBy(command, { cwd })).toEqual(rules)
})

test.for([
  ['git push --force\r\n', false, ['force-push']],
  ['git push -f\r', false, ['force-push']],
  ['git push \\\r\n  --force\r\n', false, ['force-push']],
  ['echo a \\\r\ngit push -f', false, ['force-push']],
  ['gh pr create \\\r\n  -t x \\\r\n  -b y\r\n', false, []],
  ['if true; then\r\n  git push\r\nfi\r\n', false, []],
  ["git commit -F - <<'END'\r\nwip\r\nEND\r\n", false, ['commit']],
  ['cat <<END\nEND\r\ngit push -f\nEND\n', false, []],
  ['cd app\rgit push -f\r', true, ['force-push']],
  ['ls\ngit worktree prune\r', true, ['worktree']],
])('with carriage returns, %j (typed: %s) breaks %j', ([command, terminal, rules]) => {
  expect(rulesBrokenBy(command, { cwd, terminal })).toEqual(rules)
})

test.for([
  ['size', `echo ${'x'.repeat(4 * 1024 * 1024)}`, '4 MiB'],
  ['nesting', `${'( '.repeat(1100)}ls${' )'.repeat(1100)}`, '1,000 levels'],
  ['eval', `${'eval '.repeat(40)}ls`, '32 nested'],
  ['a shell alias that calls itself', "git -c alias.x='!git x' x", '32 nested'],
])('past the limit of %s, the denial names it', ([, command, limit]) => {
  expect(inspect(command, { cwd }).findings).toMatchObject([
    { rule: 'unreadable', message: expect.stringContaining(limit) },
  ])
})

describe("a user's own rule", () => {
  const rules = [
    defineRule({ id: 'no-publish', on: 'npm publish', decision: 'ask', message: 'CI publishes.', check: () => true }),
    defineRule({
      id: 'no-tags',
      on: 'git push',
      decision: 'deny',
      message: 'No tags.',
      check: (push) => push.flag('tags'),
    }),
    defineRule({ id: 'faulty', on: 'make', decision: 'deny', message: 'Never seen.', check: () => JSON.parse('{') }),
  ]

  test.for([
    ['sudo bash -c "npm --silent publish"', ['no-publish']],
    ['npm install publish; echo npm publish; npm publish --dry-run', []],
    ['git push --ta -f', ['force-push', 'no-tags']],
  ])('%s breaks %j', ([command, broken]) => {
    expect(rulesBrokenBy(command, { cwd, rules })).toEqual(broken)
  })

  test('takes its level from the settings', () => {
    expect(inspect('npm publish', { cwd, rules, config: { rules: { 'no-publish': 'deny' } } }).decision).toBe('deny')
  })

  test.for(['make && git status', 'make'])('that throws is an internal error, and %s is denied', (command) => {
    expect(inspect(command, { cwd, rules })).toMatchObject({
      decision: 'deny',
      internalError: expect.stringContaining('SyntaxError'),
    })
  })
})

test.for([
  ['no history', [], {}, []],
  ['plain history', ['Start', 'Go on', 'fix: one'], {}, []],
  ['conventional history', ['Start', 'feat: one', 'fix: two'], {}, ['commit']],
  ['a project file', [], { '.gitkeel.json': '{ "commit": {} }' }, ['commit']],
  [
    "commitlint's JavaScript",
    [],
    { 'commitlint.config.js': "throw { extends: ['@commitlint/config-conventional'] }" },
    ['commit'],
  ],
])('for all projects at once, a bad subject with %s', ([, subjects, files, rules]) => {
  const { path, commit, write } = createRepository()
  for (const subject of subjects) commit(subject)
  write(files)
  expect(rulesBrokenBy('git commit -m wip', { cwd: path, commitOnlyWhereAdopted: true })).toEqual(rules)
})

test('a body may be typed into a terminal after the command', () => {
  expect(inspect('gh pr create -t one -F -', { cwd, terminal: true }).decision).toBe('allow')
})

test.for([
  ['git', 'git status'],
  ['git status', 'git status -s'],
  ['git add', 'git stage .'],
  ['git remote add', 'git remote add fork ../fork.git'],
  ['gh pr', 'gh pr view'],
  ['gh pr lock', 'gh pr lock 7'],
  ['gh repo fork', 'gh repo fork'],
])('a rule on "%s" sees %s, which the built-in rules skip', ([on, command]) => {
  const rules = [defineRule({ id: 'own', on, decision: 'deny', message: 'No.', check: () => true })]
  expect([inspect(command, { cwd }).decision, inspect(command, { cwd, rules }).decision]).toEqual(['allow', 'deny'])
})

test('spaces around a protected name do not count', () => {
  const config = { protectedBranches: [' main '] }
  expect(rulesBrokenBy('git branch -d main', { cwd, config })).toEqual(['protected-branch'])
})

const always = () => true

test.for([
  ['git lfs push', 'git -C . lfs push origin', always, 'deny'],
  ['git reflog expire', 'git reflog expire --all', always, 'deny'],
  ['git reflog expire', 'git reflog show expire', always, 'allow'],
  ['git stash', 'git stash list', always, 'deny'],
  ['gh repo deploy-key add', 'gh repo deploy-key add key.pub', always, 'deny'],
  ['gh pr new', 'gh pr create -t one -b two', always, 'deny'],
  [' Docker  push', 'docker push app', always, 'deny'],
  ['npm publish', 'npm --silent publish', always, 'deny'],
  ['npm publish', 'npm -w app publish', always, 'ask'],
  ['npm publish', 'npm run publish', always, 'allow'],
  ['rm', 'rm -rf build', (call) => call.has('r'), 'deny'],
  ['rm', 'rm --force -- -r', (call) => call.has('r'), 'allow'],
  ['terraform apply', 'terraform apply -auto-approve', (call) => call.has('auto-approve'), 'deny'],
  ['gh pr comment', 'gh pr comment --edit-last=false', (call) => call.has('edit-last'), 'allow'],
  ['gh pr comment', 'gh pr comment --edit-last', (call) => call.has('edit-last'), 'deny'],
])('with a rule on "%s", %s is judged by its words', ([on, command, check, decision]) => {
  const rules = [defineRule({ id: 'own', on, decision: 'deny', message: 'No.', check })]
  const verdict = inspect(command, { cwd, rules, config: { unresolved: 'ask' } })
  expect([verdict.decision, verdict.internalError]).toEqual([decision, undefined])
})

test('a check that returns a promise is reported, and not taken for "no"', () => {
  const rules = [defineRule({ id: 'own', on: 'git push', decision: 'deny', message: 'No.', check: async () => true })]
  expect(inspect('git push', { cwd, rules }).internalError).toContain('The check of the rule "own" must return')
})
