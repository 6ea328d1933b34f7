// The adapter's 0.2 side, against fakes.
import { describe, expect, test, vi } from 'vitest'
import { directoryOf } from '../../../src/dsh/adapter/directory.ts'
import { killJob, startJob } from '../../../src/dsh/adapter/jobs.ts'
import { callTool } from '../../../src/dsh/adapter/nested-call.ts'
import { localeOf } from '../../../src/dsh/adapter/settings.ts'
import { runSubagent } from '../../../src/dsh/adapter/subagents.ts'
import * as plugin from '../../../src/dsh/index.ts'
import { agent, fakeSettings, fakeTools, hostWith, settled } from './fake-host.ts'

describe('the main row', () => {
  const push = () => ({ name: 'bash', arguments: { command: 'git push --force' }, agent })

  test('declares every setting volatile, and switches the generated page off while it lives', async () => {
    expect(Object.values(plugin.Config.dict).filter(({ meta }) => !meta.volatile)).toEqual([])
    const settings = fakeSettings()
    const row = await hostWith({ settings }).plugin(plugin, {})
    await settled()
    expect([...settings.pages]).toEqual([[row, { auto: false }]])
    await row.dispose()
    expect(settings.pages.size).toBe(0)
  })

  test('guards by the value that the host last put in a field', async () => {
    vi.stubEnv('GITKEEL_LOG', 'off')
    const tools = fakeTools()
    const ctx = hostWith({ settings: fakeSettings('en'), tools })
    let enforce = true
    plugin.apply(ctx, { ...plugin.Config({}), enforce: { get: () => enforce } })
    await settled()
    expect(tools.denialOf(push())).toContain('[force-push]')
    enforce = false
    expect(tools.denialOf(push())).toBeUndefined()
  })
})

test.for([
  { preference: 'en', locale: 'en' },
  { preference: 'zh', locale: 'zh' },
  { preference: 'ja', locale: 'en' },
  { preference: undefined, locale: 'zh' },
])('the preference $preference gives $locale', ({ preference, locale }) => {
  expect(localeOf(hostWith({ settings: fakeSettings(preference) }))).toBe(locale)
})

test("the directory is the session's present one", () => {
  const workingDirectory = { get: (session) => (session === agent.session ? '/moved/here' : '/wrong') }
  expect(directoryOf(hostWith({ workingDirectory }), agent)).toBe('/moved/here')
})

test('a nested call goes out as a batch of one', async () => {
  const execute = async ({ calls: [call], agent: caller }) => ({
    results: [{ callId: call.id, result: [call.type, call.name, JSON.parse(call.arguments), caller] }],
  })
  const ctx = hostWith({ tools: { selectExecutor() {}, execute } })
  const result = await callTool(ctx, { callId: 'call', agent }, 'bash', { command: 'ls' })
  expect(result).toEqual(['tool-call', 'bash', { command: 'ls' }, agent])
})

test('a job belongs to a session id, pushes its progress and ends with a result', async () => {
  const updateProgress = vi.fn()
  let job
  const start = ({ owner, run }) => (job = { owner, ...run({ updateProgress }) })
  const kill = (_id, owner) => owner === job.owner && job.cancel()
  const ctx = hostWith({ jobs: { readAt() {}, start, kill } })
  const run = (signal, progress) => {
    progress('half way')
    return new Promise((resolve) => signal.addEventListener('abort', () => resolve('stopped')))
  }
  killJob(ctx, startJob(ctx, { kind: 'bash', label: 'Work', owner: agent, run }), agent)
  expect(job.owner).toBe(agent.id)
  expect(updateProgress).toHaveBeenCalledWith('half way')
  expect(await job.done).toEqual({ status: 'killed', result: 'stopped' })
})

describe('a subagent', () => {
  const task = {
    provider: 'spawn',
    parent: agent,
    label: 'Count',
    persona: 'You count.',
    prompt: 'Count the files',
    tools: ['read'],
    signal: new AbortController().signal,
  }

  test.for([
    { line: 'early 0.2', requestOf: (spec) => spec.request },
    { line: 'late 0.2', requestOf: (spec) => spec },
  ])('starts on $line, with its persona in the prompt', async ({ requestOf }) => {
    const dispose = vi.fn()
    const startActivation = async (spec) => {
      const { parent, prompt } = requestOf(spec)
      const structured = [spec.provider, spec.delivery, parent, prompt[0].text]
      return { childId: 'child', result: Promise.resolve({ stopReason: 'completed', structured }), dispose }
    }
    const result = await runSubagent(hostWith({ tools: fakeTools(), subagents: { startActivation } }), task)
    expect(result.structured).toEqual(['spawn', 'caller', agent, 'You count.\n\nCount the files'])
    expect(dispose).toHaveBeenCalledOnce()
  })

  test('is held to its tools by a guard from its first step until it ends', async () => {
    const tools = fakeTools()
    const denied = (id) =>
      ['read', 'structured_output', 'write'].filter((name) => tools.denialOf({ name, agent: { id } }))
    const startActivation = async ({ childId }) => {
      const structured = { childId, forChild: denied(childId), forParent: denied(agent.id) }
      return { childId, result: Promise.resolve({ structured }), dispose() {} }
    }
    const { structured } = await runSubagent(hostWith({ tools, subagents: { startActivation } }), task)
    expect(structured).toMatchObject({ forChild: ['write'], forParent: [] })
    expect(denied(structured.childId)).toEqual([])
  })

  test('is disposed on abort, since the signal covers only its start', async () => {
    const controller = new AbortController()
    const dispose = vi.fn()
    const startActivation = async () => ({ childId: 'child', result: new Promise(() => {}), dispose })
    const ctx = hostWith({ tools: fakeTools(), subagents: { startActivation } })
    const running = runSubagent(ctx, { ...task, signal: controller.signal })
    await settled()
    controller.abort()
    expect(await running).toMatchObject({ stopReason: 'aborted' })
    expect(dispose).toHaveBeenCalledOnce()
  })
})
