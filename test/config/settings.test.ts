import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { hostSchema } from '../../src/config/host-schema.ts'
import { readSettings } from '../../src/config/read-settings.ts'
import { settingsTable } from '../../src/config/table.ts'
import { validate } from '../../src/config/validate.ts'
import { defaultSettings, inspect } from '../../src/guard.ts'

const decisionOf = (command, config) => inspect(command, { cwd: '/nowhere', config }).decision
const messagesOf = ({ problems }) => problems.map(({ message }) => message.en)

test('the defaults are sound', () => {
  const { settings } = readSettings()
  expect(settings).toMatchObject(defaultSettings)
  expect(readSettings(settings).problems).toEqual([])
})

test('a stored file of version 1 is read whole', () => {
  const stored = JSON.parse(readFileSync(new URL('../cli/fixtures/config-v1.json', import.meta.url), 'utf8'))
  expect(readSettings(stored)).toMatchObject({ given: stored, problems: [] })
})

test.for([
  [{ rules: { discard: 'denied', pr: 'off' } }, '"rules.discard" must be', { rules: { discard: 'ask', pr: 'off' } }],
  [{ rules: { forcepush: 'off' } }, '"rules.forcepush" is not a known key', { rules: { 'force-push': 'deny' } }],
  [{ enforce: 'no' }, '"enforce" must be true or false', { enforce: true }],
  [{ unresolved: 'block' }, '"unresolved" must be', { unresolved: 'ask' }],
  [{ tools: [] }, '"tools" is empty', { tools: ['bash', 'terminal_send'] }],
  [{ tools: ['Bash', 'sh'] }, '"tools[0]" matches no tool', { tools: ['bash', 'terminal_send', 'sh'] }],
  [{ review: { maxParallel: 16, maxNits: 0 } }, 'from 1 to 8', { review: { maxParallel: 4, maxNits: 0 } }],
  [{ review: { stateDir: '../../outside' } }, '"review.stateDir" must be', { review: { stateDir: '@profile' } }],
  [{ review: { stateDir: 'C:\\ledger' } }, '"review.stateDir" must be', { review: { stateDir: '@profile' } }],
  [{ github: true }, '"github" must be an object', { github: { enabled: true } }],
])('%j has the problem %s, and the rest applies', ([given, problem, inForce]) => {
  const reading = readSettings({ ...given, protectedBranches: ['main'] })
  expect(messagesOf(reading)).toEqual([expect.stringContaining(problem)])
  expect(reading.settings).toMatchObject(inForce)
  const pushes = ['git push origin :main', 'git push origin :dev']
  expect(pushes.map((command) => decisionOf(command, reading.settings))).toEqual(['deny', 'allow'])
})

const NAMES_THAT_MATCH_NOTHING = [
  '',
  null,
  'origin/main',
  'main, dev',
  'main;dev',
  'main；dev',
  '[main',
  '[main]',
  'main|dev',
  'refs/tags/v1',
  '"main"',
]

test.for(
  [
    new Error('permission denied'),
    'text',
    [],
    { version: 2, enforce: false },
    { protectedBranches: 'main' },
    { protectedBranch: ['main'] },
    { review: { protectedBranches: ['main'] } },
    { gitkeel: { protectedBranches: ['main'] } },
    ...NAMES_THAT_MATCH_NOTHING.map((name) => ({ protectedBranches: ['stable', name] })),
  ].map((layer) => [layer]),
)('%j protects every branch, and stops nothing else', ([layer]) => {
  const { settings, problems } = readSettings(layer)
  expect(problems).toHaveLength(1)
  const commands = ['git push origin :any', 'git push origin any', 'echo hi']
  expect(commands.map((command) => decisionOf(command, { ...settings }))).toEqual(['deny', 'allow', 'allow'])
})

test.for(['release/*', ' main ', 'refs/heads/main', 'v[0-9]*', 'v[[:digit:]]', 'upstream/latest', '发布', 'v1.x', '*'])(
  '%j is a branch name',
  (name) => {
    expect(readSettings({ protectedBranches: [name] }).problems).toEqual([])
  },
)

test('a key with no value is absent', () => {
  expect(readSettings(null, { rules: null, protectedBranches: null })).toEqual(readSettings())
})

test('a later layer overrides an earlier one, key by key', () => {
  const { settings } = readSettings({ rules: { pr: 'ask', commit: 'ask' } }, { rules: { pr: 'off' } })
  expect(settings.rules).toMatchObject({ pr: 'off', commit: 'ask' })
})

test('a switch that is off turns its rule off', () => {
  const { settings } = readSettings({ useForceWithLease: false, rules: { 'force-push': 'deny' } })
  expect(settings.rules).toEqual({ ...defaultSettings.rules, 'force-push': 'off' })
})

test('an item without a required key is dropped from its list', () => {
  const on = { anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' } }] }
  const schema = { type: 'array', items: { type: 'object', properties: { on }, required: ['on'] } }
  const problems = []
  expect(validate([{}, { on: ['a'] }, { on: 1 }], schema, problems)).toEqual([{ on: ['a'] }])
  expect(messagesOf({ problems })).toEqual(['"[0].on" is missing', '"[2].on" must be a string or a list of names'])
})

test('any values pass the host, and are read into settings that the guard accepts', () => {
  const keys = fc.constantFrom(...Object.keys(settingsTable.properties), '__proto__')
  const property = fc.property(fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 })), (given) => {
    const { settings } = readSettings(hostSchema(given), given)
    expect(decisionOf('echo hi', { ...settings })).toBe('allow')
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})
