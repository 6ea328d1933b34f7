import fc from 'fast-check'
import { parse } from 'jsonc-parser'
import { expect, test } from 'vitest'
import { AGENTS } from '../../../src/cli/agents/index.ts'
import * as settings from '../../../src/cli/install/agent-settings.ts'

const withHook = (text, agent, command) =>
  settings.withHook(text, AGENTS[agent].hook, Object.keys(AGENTS[agent].tools), command)
const withoutHook = (text, agent) => settings.withoutHook(text, AGENTS[agent].hook)
const installedHooks = (text, agent) => settings.installedHooks(text, AGENTS[agent].hook)

const COMMAND = "node '/我的 工具/gitkeel-hook.cjs' claude --user"
const MATCHER = 'Bash|PowerShell|Monitor|EnterWorktree|ExitWorktree'
const theirs = '{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "audit" }] }'

const files = [
  undefined,
  '',
  '\n',
  '{}\n',
  '{"model":"opus"}',
  '{\n  "model": "opus"\n}\n',
  '{\r\n\t"model": "opus"\r\n}\r\n',
  '\uFEFF{\n    "model": "opus"\n}',
  '\n\n{\n  // mine\n  "model": "opus" // the best\n}\n\n',
  '{\n  "model": "opus",\n}\n',
  '{\n  /* nothing yet */\n}\n',
  '{\n  // nothing yet\n}\n',
  '{\n  "url": "https://example.com"\n}\n',
  '{\n  "hooks": {\n    "Stop": []\n  }\n}\n',
  `{\n  "hooks": {\n    "PreToolUse": [\n      ${theirs} // keep\n    ]\n  },\n  "z": 1.0\n}\n`,
  `{ "hooks": { "PreToolUse": [${theirs}] } }`,
  '{\n  "hooks": {\n    "PreToolUse": [\n      // later\n    ]\n  }\n}\n',
]

test.for(files)('installs once into %j, and uninstalls to the same bytes', (text) => {
  const installed = withHook(text, 'claude', COMMAND)
  expect(installedHooks(installed, 'claude')).toMatchObject([{ command: COMMAND, matcher: MATCHER }])
  expect(withHook(installed, 'claude', COMMAND)).toBe(installed)
  expect(withoutHook(installed, 'claude')).toBe(text)
})

test.for([
  undefined,
  '',
  '{ "version": 1 }',
  '{\n  "version": 1,\n  "hooks": {\n    "preToolUse": [\n      { "command": "audit" }\n    ]\n  }\n}\n',
])('installs once into the flat layout %j, and uninstalls to the same bytes', (text) => {
  const installed = withHook(text, 'cursor', COMMAND)
  expect(parse(installed).version).toBe(1)
  expect(parse(installed).hooks.preToolUse.at(-1)).toEqual({ matcher: 'Shell', command: COMMAND, timeout: 10 })
  expect(withHook(installed, 'cursor', COMMAND)).toBe(installed)
  expect(withoutHook(installed, 'cursor')).toBe(text)
})

test.for([
  ['Bash', [], [MATCHER]],
  ['*', [], ['*']],
  ['Bash', [{ command: 'audit' }], ['Bash', MATCHER]],
])('the matcher %j, shared with %j, becomes %j', ([matcher, others, matchers]) => {
  const group = { matcher, hooks: [...others, { command: 'gitkeel-hook claude' }] }
  const installed = withHook(JSON.stringify({ hooks: { PreToolUse: [group] } }), 'claude', COMMAND)
  expect(parse(installed).hooks.PreToolUse.map((each) => each.matcher)).toEqual(matchers)
  expect(installedHooks(installed, 'claude')).toHaveLength(1)
})

test('any plain JSON stays plain JSON, with its settings', () => {
  const objects = fc.dictionary(
    fc.string().filter((key) => key !== 'hooks'),
    fc.jsonValue(),
  )
  const property = fc.property(objects, fc.constantFrom(0, 2, 4, '\t'), (value, indent) => {
    const text = JSON.stringify(value, null, indent)
    const installed = withHook(text, 'gemini', 'gitkeel-hook gemini')
    const { hooks, ...rest } = JSON.parse(installed)
    expect(hooks.BeforeTool[0].hooks[0]).toMatchObject({ name: 'gitkeel', timeout: 10_000 })
    expect(rest).toEqual(JSON.parse(text))
    expect(withoutHook(installed, 'gemini')).toBe(text)
  })
  fc.assert(property, { seed: 5 })
})

test('follows the indentation and the line ends of the file', () => {
  const installed = withHook('{\r\n\t"a": 1\r\n}\r\n', 'codex', 'gitkeel-hook codex')
  expect(installed).toBe(`${JSON.stringify(JSON.parse(installed), null, '\t')}\n`.replaceAll('\n', '\r\n'))
})

const ours = '{ "command": "/old/gitkeel-hook claude" }'
const around = (hooks) => `{ "hooks": { "PreToolUse": [{ "hooks": [${hooks}] }] } }`

test.for([
  [`${ours}, { "command": "audit" }`, ' { "command": "audit" }'],
  [`{ "command": "audit" }, ${ours}`, '{ "command": "audit" }'],
  [`{ "command": "a" }, // first\n ${ours}, { "command": "b" }`, '{ "command": "a" }, // first\n  { "command": "b" }'],
  [`/* why */ ${ours}`, '/* why */'],
  ['{ "command": "audit && gitkeel-hook claude" }', '{ "command": "audit && gitkeel-hook claude" }'],
])('uninstalling from [%s] leaves [%s]', ([before, after]) => {
  expect(withoutHook(around(before), 'claude')).toBe(around(after))
})

test('mends an old path in place, and drops a second copy', () => {
  expect(parse(withHook(around(`${ours}, ${ours}`), 'claude', COMMAND))).toEqual({
    hooks: { PreToolUse: [{ hooks: [{ command: COMMAND }] }] },
  })
})

test.for([
  ['{ "a": 1', 'not valid JSON (CloseBraceExpected at line 1, column 9)'],
  ['{}\n{}', 'line 2, column 1'],
  ['[]', '$ should be an object'],
  ['{ "hooks": [] }', '$.hooks should be an object'],
  ['{ "hooks": { "PreToolUse": null } }', '$.hooks.PreToolUse should be an array'],
])('refuses %j', ([text, cause]) => {
  expect(() => withHook(text, 'claude', COMMAND)).toThrow(cause)
  expect(() => withoutHook(text, 'claude')).toThrow(cause)
})
