// The row around a fake of DSH 0.2's executor, which has `execute` in place of `run` and `start`, and confines late.
import { expect, test, vi } from 'vitest'
import * as shellRow from '../../../src/dsh/shell/index.ts'
import { bash } from '../../support/model.ts'
import { useWindowsHost } from './support.ts'

vi.mock('@deepseek-ai/dsh-bash-sandbox', () => ({
  default: {
    inject: ['subprocess', 'sandbox'],
    apply(ctx, { maxOutputBytes: maxBytes, graceMs }) {
      async function execute({ command, workdir: cwd, confined }) {
        const plain = ['bash', '-c', command]
        const argv = confined ? await ctx.sandbox.confine(plain) : plain
        const stdio = { stdin: 'ignore', stdout: { maxBytes }, stderr: { maxBytes } }
        const { done, collected } = ctx.subprocess.spawn({ argv, cwd, graceMs, stdio })
        return { result: () => done.then(() => collected.stdout.readFrom(0).text + collected.stderr.readFrom(0).text) }
      }
      ctx.provide('shell', { execute })
    },
  },
}))

vi.mock('@deepseek-ai/dsh-tool-bash', async () => {
  const { toolSaying } = await import('../fixtures/tool.ts')
  function apply(ctx) {
    const execute = async (args, { agent }) =>
      (await ctx.shell.execute({ ...args, workdir: agent.session.header.cwd })).result()
    ctx.tools.register({ ...toolSaying('bash', ''), execute })
  }
  return { name: 'tool-bash', Config: undefined, inject: ['tools', 'shell'], apply }
})

async function start() {
  const host = await useWindowsHost({ patches: [{ id: 'gitkeel-shell', disabled: true }] })
  await host.ctx.plugin(shellRow, { platform: 'win32' })
  await vi.waitUntil(() => host.ctx.tools.get('bash'), { timeout: 60_000 })
  return host
}

test('a command reaches Git Bash mended, with its note', async () => {
  const [result] = await (await start()).run(bash('echo "$CHERE_INVOKING" 2>nul'))
  expect(result).toMatch(/^1\n\[gitkeel\] Replaced nul/)
})

test('a confined command is refused, with the way out', async () => {
  const [result] = await (await start()).run(bash('echo ran', { confined: true }))
  expect(result).toMatch(/^Error: Git Bash cannot start in the Windows sandbox/)
})

test('a changed limit reaches the executor', async () => {
  const host = await start()
  await host.configure({ gitBash: { maxOutputBytes: 4 } })
  expect(await host.run(bash('printf 12345678'))).toEqual(['5678'])
})
