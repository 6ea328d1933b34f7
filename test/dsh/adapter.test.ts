import { defineTool } from '@deepseek-ai/dsh-tools'
import { expect, test } from 'vitest'
import { killJob, startJob } from '../../src/dsh/adapter/jobs.ts'
import { callTool } from '../../src/dsh/adapter/nested-call.ts'
import { hasFreshSubagents, runSubagent } from '../../src/dsh/adapter/subagents.ts'
import { bash } from '../support/model.ts'
import { useHost } from './support.ts'

const taskFor = (parent, signal = new AbortController().signal) => ({
  provider: 'spawn',
  parent,
  label: 'Count',
  prompt: 'Count the files',
  outputSchema: { type: 'object', properties: { count: { type: 'integer' } } },
  tools: ['read', 'no_such_tool'],
  signal,
})

test('only a provider that exists and inherits nothing is fresh', async () => {
  const { ctx } = await useHost()
  expect(['spawn', 'fork', 'absent'].map((name) => hasFreshSubagents(ctx, name))).toEqual([true, false, false])
})

test('a subagent can use only the listed tools, and its answer comes back', async () => {
  const { ctx, agent, model } = await useHost({
    scripts: { Count: [bash('echo ran'), { tool: 'structured_output', args: { count: 3 } }] },
  })
  expect(await runSubagent(ctx, taskFor(agent))).toMatchObject({ stopReason: 'completed', structured: { count: 3 } })
  expect(model.requests[1].messages.findLast(({ role }) => role === 'tool').content).toMatch(/^Error: /)
})

test('an abort ends a subagent that never answers', async () => {
  const controller = new AbortController()
  const hang = () => new Promise(() => controller.abort())
  const { ctx, agent } = await useHost({ scripts: { Count: hang } })
  expect(await runSubagent(ctx, taskFor(agent, controller.signal))).toMatchObject({ stopReason: 'aborted' })
  expect(ctx.agents.list()).toEqual([agent])
})

test('a nested call runs, and is guarded', async () => {
  const host = await useHost()
  const outer = defineTool({
    name: 'outer',
    description: 'Calls bash',
    parameters: { command: { type: 'string', required: true } },
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    execute: async ({ command }, exec) => (await callTool(host.ctx, exec, 'bash', bash(command).args)).content[0].text,
  })
  host.ctx.tools.register(outer)
  const results = await host.run(
    ...['echo hello', 'git push -f'].map((command) => ({ tool: 'outer', args: { command } })),
  )
  expect(results).toEqual(['hello\n', expect.stringContaining('[force-push]')])
})

test.for([
  { status: 'completed', text: 'all done', end: async () => 'all done' },
  { status: 'failed', text: 'broke', end: () => Promise.reject(new Error('broke')) },
  {
    status: 'killed',
    text: 'stopped',
    end: (signal) => new Promise((resolve) => signal.addEventListener('abort', () => resolve('stopped'))),
  },
])('a job that is $status gives its last words', async ({ status, text, end }) => {
  const host = await useHost()
  const id = startJob(host.ctx, { kind: 'bash', label: 'Work', owner: host.agent, run: end })
  if (status === 'killed') killJob(host.ctx, id, host.agent)
  await host.ctx.jobs.wait(id, 60_000, host.jobOwner)
  const { content } = await host.call({ tool: 'job_output', args: { job_id: id } })
  expect(content[0].text).toMatch(new RegExp(`${text}.*${status}`, 's'))
})
