// Versions after 0.2.1-rc.2 cannot be installed. Each change in DSH's upgrade guides is put into the real host.
import { expect, test, vi } from 'vitest'
import { callTool } from '../../src/dsh/adapter/nested-call.ts'
import { bash } from '../support/model.ts'
import { useWindowsHost } from './shell/support.ts'
import { useHost } from './support.ts'

/** Listeners that came before this call see `seen` in place of the assembly's tools, and cannot change those. */
function hideToolsFromListeners({ ctx }, seen) {
  let tools
  const outermost = async (_draft, _context, next) => ({ ...(await next()), tools })
  ctx.on('system-prompt/assemble', outermost, { prepend: true })
  ctx.on('system-prompt/assemble', async (_draft, _context, next) => {
    const assembly = await next()
    tools = assembly.tools
    return { ...assembly, tools: seen }
  })
}

test('with no tools in the assembly, a turn under minimal completes and is guarded', async () => {
  const host = await useHost({ presets: true })
  const minimal = await host.openSession(host.repo, 'minimal')
  hideToolsFromListeners(host, undefined)
  expect(await minimal.run(bash('git push -f'))).toEqual([expect.stringMatching(/\[force-push\](?!.*version of DSH)/s)])
})

test('with no tools in the assembly, the prompt names the shell to use on Windows', async () => {
  const host = await useWindowsHost()
  hideToolsFromListeners(host, undefined)
  expect(await host.run(bash('echo hi'))).toEqual(['hi\n'])
  expect(host.model.requests.at(-1).messages[0].content).toContain('Use tools.bash')
})

test('an assembly of a shape that nobody foresaw costs a notice, and no turn', async () => {
  const host = await useWindowsHost()
  hideToolsFromListeners(host, new Map())
  expect(await host.run(bash('echo hi'), bash('echo hi'))).toEqual([
    expect.stringMatching(/^gitkeel: This version of DSH.*\nhi\n$/),
    'hi\n',
  ])
})

test('with checkGuards, nobody is asked about a call that it will deny', async () => {
  const host = await useHost()
  host.ctx.tools.checkGuards = () => ({ reason: 'Not today.' })
  const asked = host.answer('allowed-once')
  expect([await host.run(bash('git worktree add copy')), asked]).toEqual([['Error: Not today.'], []])
})

test('a nested call reaches a host that takes only batches', async () => {
  const { ctx, agent } = await useHost()
  const execute = ctx.tools.execute.bind(ctx.tools)
  vi.spyOn(ctx.tools, 'execute').mockImplementation(async ({ calls: [{ id, name, arguments: json }], signal }) => ({
    results: [{ callId: id, result: await execute({ callId: id, name, arguments: JSON.parse(json), agent, signal }) }],
  }))
  const caller = { agent, callId: 'outer', signal: new AbortController().signal }
  expect((await callTool(ctx, caller, 'bash', bash('echo hi').args)).content).toEqual([{ type: 'text', text: 'hi\n' }])
})
