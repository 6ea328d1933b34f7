import { writeFileSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { publishedSchema } from '../../src/config/project-schema.ts'
import { explainDenial, inspect } from '../../src/guard.ts'
import { isolateGit, rulesBrokenBy, sharedRepository } from '../support/guard.ts'
import { createRepository } from '../support/repository.ts'

beforeAll(isolateGit)

function projectWith(files) {
  const { path, write } = createRepository()
  write(files)
  return path
}

const onWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n\r\n`

const RULES =
  '"type-enum": [2, "always", ["feat", "Docs"]], "scope-enum": [2, "always", ["ui", "登录"]], "scope-empty": [2, "never"], "header-max-length": [2, "always", 30]'
const YAML =
  '# Ours\nrules:\n  type-enum: [2, always, [feat, Docs]]\n  scope-enum:\n    - 2\n    - always\n    - [ui, 登录]\n  scope-empty: [2, never]\n  header-max-length: [2, always, 30]\n'
const OWN =
  '{\n"commit": { "types": ["feat", "Docs"], "scopes": ["ui", "登录"], "requireScope": true, "maxHeaderLength": 30 }\n}'

const SOURCES = [
  ['.gitkeel.json', OWN],
  ['.gitkeel.json', `// Ours\n${OWN.replace('}\n', '},\n')}`],
  ['.commitlintrc.json', `{ "extends": ["@commitlint/config-conventional"],\n"rules": { ${RULES} } }`],
  ['.commitlintrc', `// Ours\n{\n\t"rules": { ${RULES} }\n}`],
  ['.commitlintrc', YAML],
  ['.commitlintrc.yml', YAML],
  ['package.json', `{ "name": "x",\n"commitlint": { "rules": { ${RULES} } } }`],
]

const PASSING = [
  'feat(ui): x',
  'Docs(登录)!: x',
  'feat(ui,登录): x',
  'feat($S): x',
  'fe$REST',
  'Merge branch of a very long name indeed',
]
const FAILING = [
  'fix(ui): x',
  'feat: x',
  'feat(api): x',
  'feat(ui): rather too long a subject',
  'fix($S): x',
  'wip$REST',
]

test.for(
  SOURCES.flatMap(([name, text]) => [
    [name, text],
    [name, onWindows(text)],
  ]),
)('%s holding %j sets the style', ([name, text]) => {
  const cwd = projectWith({ [name]: text })
  const denied = [...PASSING, ...FAILING].filter((subject) => {
    const verdict = inspect(`git commit -m "${subject}"`, { cwd })
    expect(verdict.warnings).toBeUndefined()
    return verdict.decision === 'deny'
  })
  expect(denied).toEqual(FAILING)
})

test.for([
  [{ '.commitlintrc.yaml': 'extends: "@commitlint/config-conventional"' }, ['commit']],
  [{ '.commitlintrc.yaml': 'extends: ["@commitlint/config-conventional"]\nrules: { type-enum: [0] }' }, []],
  [{ '.commitlintrc.yaml': 'rules: { type-enum: [1, always, [feat]] }' }, []],
  [{ '.commitlintrc.yaml': YAML, '.gitkeel.json': '{ "commit": { "types": ["wip"] } }' }, []],
  [{ '.commitlintrc.yaml': YAML, '.gitkeel.json': '{ "protectedBranches": ["main"] }' }, ['commit']],
  [{ 'package.json': '{ "devDependencies": { "commitlint": "20" }' }, []],
  [{ '.gitkeel.json': '{ "commit": { "types": [] } }' }, []],
  [{ '.gitkeel.json': '' }, []],
])('with %j, the type wip breaks %j', ([files, rules]) => {
  expect(rulesBrokenBy('git commit -m "wip: x"', { cwd: projectWith(files) })).toEqual(rules)
})

test('the conventions are those of the repository that the command targets', () => {
  const [strict, cwd] = [projectWith({ '.gitkeel.json': OWN, 'app/a': '' }), projectWith({})]
  expect(rulesBrokenBy(`cd ${strict}/app && git commit -m "fix: x"`, { cwd })).toEqual(['commit'])
  expect(rulesBrokenBy(`git -C ${cwd} commit -m "fix: x"`, { cwd: strict })).toEqual([])
})

test('a project can tighten a rule and add a branch, but loosen nothing', () => {
  const rules = { worktree: 'deny', pr: 'ask', 'force-push': 'off', commit: 'ask' }
  const cwd = projectWith({ '.gitkeel.json': JSON.stringify({ rules, protectedBranches: ['stable'] }) })
  const config = { requirePrBody: false, protectedBranches: ['main'] }
  const commands = [
    'git worktree prune',
    'gh pr create',
    'git push -f a b',
    'git commit -m x',
    'git push a :main',
    'git push a :stable',
  ]
  const decisions = commands.map((command) => inspect(command, { cwd, config }).decision)
  expect(decisions).toEqual(['deny', 'ask', 'deny', 'deny', 'deny', 'deny'])
})

describe('required sections', () => {
  const { path: cwd } = sharedRepository({
    '.gitkeel.json': '{ "pr": { "requiredSections": ["Summary", "## Test plan", "风险"] } }',
  })

  test.for([
    ['## Summary\r\nx\r\n### 🧪 test PLAN (manual)\r\ny\r\n# 风险', undefined],
    ['**Summary**\nTest plan\n---\n风险：无', undefined],
    ['## Summary\nThe test plan is to have none.\n## 风险', ': ## Test plan.'],
    ['Text', ': ## Summary, ## Test plan, ## 风险.'],
  ])('%j lacks %s', ([body, lack]) => {
    const messages = inspect(`gh pr create -t x -b '${body}'`, { cwd }).findings.map(({ message }) => message)
    expect(messages).toEqual(lack ? [expect.stringContaining(lack)] : [])
  })
})

test.for(
  [
    ['.gitkeel.json', '{\n  "commit": hunter2\n}', 'invalid JSON at line 2, column 13'],
    ['.gitkeel.json', '[]', 'the top level must be an object'],
    ['.gitkeel.json', '{ "version": 2 }', '"version" must be 1'],
    ['.gitkeel.json', '{ "commit": { "types": "feat" } }', '"commit.types" must be a list of names'],
    ['.gitkeel.json', '{ "enforce": false }', '"enforce" is not a known key'],
    ['.gitkeel.json', ' '.repeat(2 ** 20 + 1), 'it is not a readable file of at most 1 MiB'],
    ['.commitlintrc.yml', 'rules:\n\t- hunter2', 'invalid YAML at line 2, column 1'],
    ['.commitlintrc.json', '{ "rules": { "type-enum": "feat" } }', '"rules.type-enum" must be'],
  ].map(([name, text, cause]) => ({ name, text, cause })),
)('a broken $name is reported, $cause, and other rules still apply', ({ name, text, cause }) => {
  const cwd = projectWith({ [name]: text })
  expect(inspect('ls; git status', { cwd })).toEqual({ decision: 'allow', findings: [] })
  const warnings = [expect.stringContaining(`${cwd}/${name}: ${cause}`)]
  expect(inspect('git commit -m "fix: x"', { cwd })).toEqual({ decision: 'allow', findings: [], warnings })
  const denial = explainDenial(inspect('git commit -m wip; git push -f', { cwd }), 'en')
  expect(denial).toMatch(/\[commit\].*\[force-push\]/s)
  expect(denial).toContain(cause)
  expect(denial).not.toContain('hunter2')
})

test('breaking the file does not lift its protection', () => {
  const cwd = projectWith({ '.gitkeel.json': '{ "protectedBranches": ["main"' })
  expect(rulesBrokenBy('git push --force-with-lease origin main', { cwd })).toEqual(['protected-branch'])
  expect(rulesBrokenBy('git push origin dev', { cwd })).toEqual([])
})

test.for([
  ['a missing comma', '{ "protectedBranches": ["main"] "rules": { "worktree": "deny" } }'],
  ['UTF-16', Buffer.from('\uFEFF{ "protectedBranches": ["main"], "rules": { "worktree": "deny" } }', 'utf16le')],
  ['a misspelt key', '{ "protected_branches": ["main"], "rules": { "worktree": "deny" } }'],
  ['a name with its remote', '{ "protectedBranches": ["origin/main"], "rules": { "worktree": "deny" } }'],
])('a file with %s keeps its sound parts, and protects every branch', ([, text]) => {
  const cwd = projectWith({})
  writeFileSync(`${cwd}/.gitkeel.json`, text)
  expect(rulesBrokenBy('git push origin :any', { cwd })).toEqual(['protected-branch'])
  expect(inspect('git worktree prune', { cwd }).decision).toBe('deny')
})

test('the published schema describes each rule, in standard keywords only', () => {
  const { properties } = JSON.parse(publishedSchema())
  expect(properties.rules.properties.pr).toEqual({ description: expect.any(String), enum: ['deny', 'ask', 'off'] })
  expect(properties.protectedBranches.items).toEqual({ type: 'string', minLength: 1 })
})

const conventional = (rules) => ({ extends: ['@commitlint/config-conventional'], rules })

test.for([
  [{ parserPreset: { parserOpts: { headerPattern: '^\\[(\\w+-\\d+)\\] (.*)$' } } }, '[ABC-1] fix: x'],
  [{ extends: ['jira'] }, 'PROJ-123: add login'],
  [{ extends: ['gitmoji'] }, ':sparkles: feat: x'],
  [{ rules: { 'type-empty': [2, 'always'] } }, 'Add login'],
  [{ rules: { 'type-case': [2, 'always', 'pascal-case'] } }, 'Fix: x'],
  [conventional({ 'subject-full-stop': [2, 'always', '.'] }), 'fix: x.'],
  [conventional({ 'subject-full-stop': [0] }), 'fix: x.'],
  [conventional({ 'scope-enum': [2, 'always', { scopes: ['a', 'b'], delimiters: ['|'] }] }), 'fix(a|b): x'],
  [conventional(), 'Revert foo'],
  [conventional(), 'Merged PR 12: x'],
  [conventional(), 'fix: wait...'],
  [conventional(), 'fix(): x'],
])('the commitlint configuration %j lets %j pass, which the defaults do not', ([config, subject]) => {
  const command = `git commit -m '${subject}'`
  const cwd = projectWith({ '.commitlintrc.json': JSON.stringify(config) })
  expect(inspect(command, { cwd })).toEqual({ decision: 'allow', findings: [] })
  const strict = projectWith({ '.gitkeel.json': '{ "commit": { "scopes": ["a", "b"] } }' })
  expect(rulesBrokenBy(command, { cwd: strict })).toEqual(['commit'])
})

test.for([
  ["export default { extends: ['gitmoji'] }", []],
  ["module.exports = require('./shared')", []],
  ["export default { extends: ['@commitlint/config-conventional'], parserPreset: './ours' }", []],
  [
    "export default { extends: ['@commitlint/config-conventional'], rules: { 'type-enum': [2, 'always', ['WIP']] } }",
    [],
  ],
  [
    "export default { extends: ['@commitlint/config-conventional'], rules: { 'type-enum': [2, 'always', ['wip']] } }",
    ['commit'],
  ],
])('with the script %s, "WIP: x" breaks %j', ([script, rules]) => {
  expect(rulesBrokenBy('git commit -m "WIP: x"', { cwd: projectWith({ 'commitlint.config.js': script }) })).toEqual(
    rules,
  )
})

test('a limit of .inf is no limit and no fault', () => {
  const cwd = projectWith({
    '.commitlintrc.yml': 'extends: conventional\nrules: { header-max-length: [2, always, .inf] }',
  })
  expect(inspect(`git commit -m "fix: ${'x'.repeat(200)}"`, { cwd })).toEqual({ decision: 'allow', findings: [] })
})

test.for(['1.2.3', 'v2.0.0-rc.1', 'Squashed commit of the following:', 'fix(app/(auth)): x'])(
  '%s always passes',
  (subject) => {
    expect(rulesBrokenBy(`git commit -m '${subject}'`, { cwd: projectWith({}) })).toEqual([])
  },
)

test('a comment is what core.commentString says', () => {
  const command = `git -c core.commentString=// commit --cleanup=strip -m '// note\nfix: x'`
  expect(rulesBrokenBy(command, { cwd: projectWith({}) })).toEqual([])
})

test.for([
  ['{ "protectedBranches": ["main"] }', []],
  ['{ "commit": {} }', ['commit']],
  ['{ "rules": { "commit": "deny" } }', ['commit']],
])('for a guard of all projects, %s makes a plain subject break %j', ([text, rules]) => {
  const cwd = projectWith({ '.gitkeel.json': text })
  expect(rulesBrokenBy('git commit -m "Add more"', { cwd, commitOnlyWhereAdopted: true })).toEqual(rules)
})
