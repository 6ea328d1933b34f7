import { beforeEach, expect, test, vi } from 'vitest'
import { AGENTS, shellToolOf } from '../../../src/cli/agents/index.ts'
import { answerEvent } from '../../../src/cli/hook/event.ts'
import { replyOf } from '../../../src/cli/hook/reply.ts'
import { readLog } from '../../../src/log/read.ts'
import { createRepository, temporaryDirectory } from '../../support/repository.ts'

// Not every system lets a variable move the folders of the log, the settings and the data.
vi.mock('env-paths', () => ({ default: () => new Proxy({}, { get: () => process.env.TEST_HOME }) }))

beforeEach(() => {
  vi.stubEnv('TEST_HOME', temporaryDirectory())
  vi.stubEnv('GITKEEL_LOG', '')
})

function reply(input, agent, options = {}) {
  const env = { SHELL: '/bin/bash', CLAUDE_CODE_SESSION_ATTENDED: '1' }
  const answer = answerEvent(input, agent, { env, locale: 'en', userWide: false, platform: 'linux', ...options })
  return replyOf(answer, AGENTS[agent].hook)
}

function send(agent, command, { event = {}, ...options } = {}) {
  const call = { cwd: process.env.TEST_HOME, tool_name: shellToolOf(AGENTS[agent]), tool_input: { command } }
  return reply(JSON.stringify({ ...call, ...event }), agent, options)
}

const permission = (decision, reason) => ({
  hookSpecificOutput: {
    hookEventName: 'PreToolUse',
    permissionDecision: decision,
    permissionDecisionReason: expect.stringContaining(reason),
  },
})
const worktree = expect.stringContaining('[worktree]')

test.for([
  ['claude', ''],
  ['codex', ''],
  ['gemini', '{}'],
  ['cursor', '{"permission":"allow"}'],
])('%s gets %j for a harmless command or another tool', ([agent, stdout]) => {
  expect(send(agent, 'git status')).toEqual({ status: 0, stdout, stderr: '' })
  expect(send(agent, 'git push -f', { event: { tool_name: 'Write' } })).toEqual({ status: 0, stdout, stderr: '' })
  const afterwards = { event: { hook_event_name: agent === 'gemini' ? 'AfterTool' : 'PostToolUse' } }
  expect(send(agent, 'git push -f', afterwards)).toEqual({ status: 0, stdout, stderr: '' })
  expect(readLog().entries).toEqual([])
})

test.for([
  ['claude', 'git push -f', permission('deny', '--force-with-lease'), 'deny'],
  ['codex', 'git push -f', permission('deny', '--force-with-lease'), 'deny'],
  ['gemini', 'git push -f', { decision: 'deny', reason: expect.stringContaining('--force-with-lease') }, 'deny'],
  ['claude', 'git worktree add x', permission('ask', '[worktree]'), 'ask'],
  ['codex', 'git worktree add x', permission('deny', 'give the command to the user'), 'deny'],
  ['gemini', 'git worktree add x', { decision: 'deny', reason: worktree }, 'deny'],
  ['qwen', 'git worktree add x', permission('ask', 'gitkeel allow'), 'ask'],
  ['cursor', 'git worktree add x', { permission: 'deny', user_message: worktree, agent_message: worktree }, 'deny'],
])('%s is answered for %j, and the outcome is logged', ([agent, command, answer, decision]) => {
  expect(JSON.parse(send(agent, command).stdout)).toEqual(answer)
  expect(readLog().entries).toMatchObject([{ source: agent, decision }])
})

test('Claude Code is not asked in the mode that shows no prompts', () => {
  const { stdout } = send('claude', 'git worktree add x', { event: { permission_mode: 'dontAsk' } })
  expect(JSON.parse(stdout)).toEqual(permission('deny', 'cannot ask'))
})

test("Gemini CLI's dir_path picks the repository", () => {
  const repository = createRepository({ 'a.txt': 'one' })
  const event = { cwd: `${repository.path}/..`, tool_input: { command: 'git reset --hard', dir_path: 'repo' } }
  expect(send('gemini', '', { event }).stdout).toBe('{}')
  repository.write({ 'a.txt': 'two' })
  expect(send('gemini', '', { event }).stdout).toContain('a.txt')
})

test('a user-wide hook leaves commits alone until the project has a convention', () => {
  const repository = createRepository()
  repository.commit('Start')
  const isDenied = (userWide) =>
    send('claude', 'git commit -m Wip', { userWide, event: { cwd: repository.path } }).stdout !== ''
  expect([isDenied(false), isDenied(true)]).toEqual([true, false])
  repository.write({ '.gitkeel.json': '{ "commit": { "types": ["feat", "fix"] } }' })
  expect(isDenied(true)).toBe(true)
})

test.for([
  ['claude', 'win32', String.raw`cd C:\work`, 'C:/work'],
  ['claude', 'win32', 'git push --force\r\n', '[force-push]'],
  ['claude', 'win32', 'make >nul', undefined],
  ['claude', 'linux', String.raw`cd C:\work`, undefined],
  ['codex', 'win32', String.raw`cd C:\work`, undefined],
  ['gemini', 'win32', 'if ($?) { git push origin main }', undefined],
])('%s on %s with %j is denied with %j', ([agent, platform, command, reason]) => {
  const { stdout } = send(agent, command, { platform })
  expect(JSON.parse(stdout || '{}')).toEqual(reason ? permission('deny', reason) : {})
})

test.for([
  ['', 0],
  ['null', 0],
  ['{"tool_name":"Bash","tool_input":{"command":"ls', 0],
  ['{"tool_name":"Bash","tool_input":{"command":"echo digit high', 0],
  ['git push -f', 2],
  [String.raw`{"tool_input":{"command":"C:\\Git\\cmd\\git.exe push`, 2],
  ['"git push -f"', 2],
  [String.raw`{"tool_input":{"command":"ls\ngit push`, 2],
  [String.raw`{"tool_input":{"command":"\u0067h pr create`, 2],
  [`{"tool_input":{"command":"g''it push`, 2],
  ['{"tool_name":"Bash","tool_input":{"command":["git","push"]}}', 2],
  ['{"tool_name":"Bash","tool_input":"git push"}', 2],
  ['{"tool_name":"run_shell_command","tool_input":{"command":"git push"}}', 2],
])('the malformed event %j exits %i, with the cause', ([input, status]) => {
  expect(reply(input, 'claude')).toEqual({ status, stdout: '', stderr: expect.stringContaining('could not judge') })
})
