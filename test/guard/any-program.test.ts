import { expect, test } from 'vitest'
import { defaultSettings, defineRule } from '../../src/guard.ts'
import { examine, judge, needsJudging } from '../../src/guard/judge.ts'

const rules = [
  defineRule({
    id: 'no-tree',
    on: 'rm',
    decision: 'deny',
    message: 'No.',
    mayApply: (_, args) => args.some((arg) => /^-.*r/.test(arg)),
    check: (call) => call.has('r'),
  }),
  defineRule({ id: 'no-publish', on: 'npm publish', decision: 'deny', message: 'No.', check: () => true }),
]

const brokenBy = (command, unresolved = 'allow', own = rules) =>
  judge(command, { settings: { ...defaultSettings, unresolved }, rules: own }).findings.map(({ rule }) => rule)

test.for([
  ['rm -rf build; echo "x', ['unreadable']],
  ['x=$(sudo /bin/rm -r build "', ['unreadable']],
  ['npm -w app publish "', ['unreadable']],
  ['git $OPTIONS send-pack "', ['unreadable']],
  ['git-push -f "', ['unreadable']],
  ['git -C $(pwd) push "', ['unreadable']],
  ['echo `git push` "', ['unreadable']],
  ['rm -f a "', []],
  ['npm test; echo publish "', []],
])('the unparsed %j breaks %j', ([command, broken]) => {
  expect(brokenBy(command)).toEqual(broken)
})

test.for([
  ['$X -rf build', ['no-tree']],
  ['"$NPM" publish', ['no-publish']],
  ['$EDITOR file', []],
])('the unknown program of %s may break %j', ([command, broken]) => {
  expect([brokenBy(command), brokenBy(command, 'deny')]).toEqual([[], broken])
})

test.for([
  ['cat < .env', ['no-env']],
  ['{ sort; } < ./.env', ['no-env']],
  ['git status < .env', ['no-env']],
  ['cat < notes', []],
])('a rule on every command sees the redirects of %s', ([command, broken]) => {
  const check = (call) => call.redirects.some(({ target }) => target.text.endsWith('.env'))
  expect(
    brokenBy(command, 'allow', [defineRule({ id: 'no-env', on: '*', decision: 'deny', message: 'No.', check })]),
  ).toEqual(broken)
})

test.for([
  ['git status', false],
  ['git stash list; gh pr view 7', false],
  ['rm -f a && cargo test', false],
  ['rm -f "$a"', true],
  ['rm {-r,a}', true],
  ['git st', true],
  ['gh pr mine', true],
  ['git stash', true],
  ['git submodule foreach make', true],
])('%s needs judging: %s', ([command, expected]) => {
  const onStash = defineRule({ id: 'stash', on: 'git stash push', decision: 'ask', message: 'No.', check: () => true })
  expect(needsJudging(command, { settings: defaultSettings, rules: [...rules, onStash] })).toBe(expected)
})

test.for(['git commit -F -', 'gh pr create -t a -F -'])('%s has no input, with or without a disk', (command) => {
  expect(judge(command, { settings: defaultSettings }).decision).toBe('deny')
})

test.for([
  ['git push --force-with-lease', true],
  ['git log -1 "$x"', undefined],
])('whether %s depends on a repository is told', ([command, depends]) => {
  expect(examine(command, { settings: defaultSettings }).dependsOnRepository).toBe(depends)
})
