import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { quote } from '../../../src/syntax/quote.ts'
import { onWindows } from '../../git-bash/support.ts'
import { bash } from '../../support/model.ts'
import { pwsh, shellsOffered, useLifeline, useWindowsHost } from './support.ts'

/** Starts a background job, and returns a function that makes the call of a job tool for it. */
async function startJob(host, command) {
  const [started] = await host.run(bash(command, { run_in_background: true }))
  return (tool, args) => ({ tool, args: { job_id: started.split(' ').at(-1), ...args } })
}

test('output, exit code, environment and working directory are those of bash', async () => {
  const host = await useWindowsHost()
  mkdirSync(join(host.repo, '子 目录'))
  expect(
    await host.run(
      bash('echo out; echo err >&2; exit 3'),
      bash('echo $NO_COLOR $TERM $GIT_PAGER $PYTHONUTF8 $PYTHONIOENCODING $LC_ALL $WSL_UTF8 ${DSH_HOME:+managed}'),
      bash('basename "$PWD"', { workdir: '子 目录' }),
      bash('true', { workdir: 'gone' }),
    ),
  ).toEqual([
    'out\n[stderr]\nerr\n[exit code: 3]',
    '1 dumb cat 1 utf-8 C.UTF-8 1 managed\n',
    '子 目录\n',
    `Error: The working directory ${join(host.repo, 'gone')} does not exist.`,
  ])
})

test.for([2_000, 29_000, 200_000])(
  '%i characters of backslashes, quotes and Chinese arrive byte for byte',
  async (size) => {
    const host = await useWindowsHost()
    const line = String.raw`C:\\a\b\\\ "双引号" '单引号' $HOME %X% >nul 🙂 ${'`x`'} \"` + '\n'
    const text = line.repeat(size / line.length)
    await host.run(bash(`cat >heredoc <<'END'\n${text}END`), bash(`printf %s ${quote(text)} >argument`))
    for (const file of ['heredoc', 'argument'])
      expect(readFileSync(join(host.repo, file)).equals(Buffer.from(text))).toBe(true)
  },
)

test('a mended command runs, with a note; a denied one does not run', async () => {
  const host = await useWindowsHost()
  const [mended, denied, files] = await host.run(bash('echo a; echo b >nul'), bash('touch ran; cd C:\\x'), bash('ls'))
  expect(mended).toMatch(/^a\n\[stderr]\n\[gitkeel] Replaced nul with \/dev\/null.*\n$/)
  expect(denied).toMatch(/^Error: .*\ntouch ran; cd 'C:\/x'$/s)
  expect(files).toBe('(no output)')
})

test('output in another encoding gets a hint that works, in the language of the host', async () => {
  const host = await useWindowsHost({ locale: 'zh' })
  const gbk = String.raw`printf '\263\311\271\246\263\311\271\246'`
  const [garbled] = await host.run(bash(gbk))
  const [, remedy] = /请加上：(.*)（/.exec(garbled)
  expect(await host.run(bash(`${gbk} ${remedy}`))).toEqual(['成功成功'])
})

test('a timeout is held to the maximum, and ends the whole tree', async () => {
  const host = await useWindowsHost({ gitBash: { maxTimeoutMs: 2000 } })
  const child = await useLifeline()
  const [result] = await host.run(bash(child.command, { timeoutMs: 3_600_000 }))
  expect(result).toContain('[timed out after 2000ms]')
  expect(result).not.toContain('[gitkeel]')
  expect(await child.ended).toBe('ended')
})

test('an abort ends the whole tree, and no other', async () => {
  const host = await useWindowsHost()
  const [child, bystander] = [await useLifeline(), await useLifeline()]
  const abort = new AbortController()
  const results = [host.call(bash(child.command), abort.signal), host.call(bash(bystander.command))]
  const [, socket] = await Promise.all([child.started, bystander.started])
  abort.abort()
  expect(await results[0]).toMatchObject({ isError: true })
  expect(await child.ended).toBe('ended')
  expect(socket.destroyed).toBe(false)
  socket.end()
  expect(await results[1]).toMatchObject({ value: { exitCode: 0 } })
})

test.skipIf(onWindows)('when the tree cannot be listed, the shell still ends and the result says so', async () => {
  const host = await useWindowsHost()
  rmSync(join(dirname(process.env.GIT_BASH), '../usr/bin/ps.exe'))
  const [result] = await host.run(bash('sleep 600', { timeoutMs: 2000 }))
  expect(result).toMatch(/its children may still run: .*ps\.exe.*timed out/s)
})

test('a background job gives its output and its note once', async () => {
  const host = await useWindowsHost()
  const job = await startJob(host, 'while [ ! -e go ]; do sleep 0.1; done; echo out 2>nul; echo err >&2')
  const [, first, second] = await host.run(bash('touch go'), job('job_output', { wait: true }), job('job_output'))
  expect(first).toMatch(/^out\n\[stderr]\nerr\n\[gitkeel] Replaced nul/)
  expect(second).toContain('(no new output)')
})

test('a background job outlives a change of settings, and job_kill ends its tree', async () => {
  const host = await useWindowsHost()
  const child = await useLifeline()
  const job = await startJob(host, child.command)
  const socket = await child.started
  await host.configure({ gitBash: { timeoutMs: 54_321 } })
  expect(await host.call(bash('true'))).toMatchObject({ value: { timeoutMs: 54_321 } })
  expect(socket.destroyed).toBe(false)
  await host.run(job('job_kill'))
  expect(await child.ended).toBe('ended')
})

test('long output keeps its tail, and spills whole up to the limit', async () => {
  const host = await useWindowsHost({ gitBash: { maxOutputBytes: 10, maxSpillBytes: 5000 } })
  const { stdout } = (await host.call(bash('seq 1000'))).value
  expect(stdout).toMatchObject({ text: '\n999\n1000\n', truncated: true })
  expect(readFileSync(stdout.spillPath, 'utf8').split('\n')).toHaveLength(1001)
  expect((await host.call(bash('seq 9000'))).value.stdout).toEqual({ text: '8999\n9000\n', truncated: true })
})

test('the profile is read only by a login shell', async () => {
  const host = await useWindowsHost()
  writeFileSync(join(host.dir, '.bash_profile'), 'GREETING=hello\n')
  expect(await host.run(bash('echo "[$GREETING]"'))).toEqual(['[]\n'])
  await host.configure({ gitBash: { login: true } })
  expect(await host.run(bash('echo "[$GREETING] ${PWD##*/}"'))).toEqual(['[hello] repo\n'])
})

test('unloading the row ends what it started and gives PowerShell back', async () => {
  const host = await useWindowsHost()
  const child = await useLifeline()
  await host.run(bash(child.command, { run_in_background: true }))
  await child.started
  await [...host.ctx.loader.entries()].find(({ options }) => options.id === 'gitkeel-shell').fiber.dispose()
  expect(await child.ended).toBe('ended')
  await host.agent.whenIdle()
  expect((await host.run(pwsh('echo back')))[0]).toMatch(/back\s*$/)
  expect(shellsOffered(host)).toEqual(['pwsh'])
})
