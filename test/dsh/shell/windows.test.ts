// What only the real Git for Windows can show.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { thisMachine } from '../../../src/git-bash/machine.ts'
import { quote } from '../../../src/syntax/quote.ts'
import { onWindows, realBash } from '../../git-bash/support.ts'
import { bash } from '../../support/model.ts'
import { useLifeline, useWindowsHost } from './support.ts'

describe.runIf(onWindows)('in Git for Windows', () => {
  test('the search ends at the launcher, which the registry names', () => {
    expect(spawnSync(realBash, ['-c', 'uname -s'], { encoding: 'utf8' }).stdout).toMatch(/^(MINGW|MSYS|CLANG)/)
    expect(realBash).toMatch(/(?<!usr)\\bin\\bash\.exe$/i)
    expect(thisMachine.queryRegistry('HKLM') + thisMachine.queryRegistry('HKCU')).toContain('InstallPath')
  })

  test('/c/x is a working directory', async () => {
    const host = await useWindowsHost()
    const workdir = host.repo.replaceAll('\\', '/').replace(/^(.):/, (_, drive) => `/${drive.toLowerCase()}`)
    await host.run(bash('touch here', { workdir }))
    expect(existsSync(join(host.repo, 'here'))).toBe(true)
  })

  test('flags reach a Windows program whole, and paths are still converted', async () => {
    const host = await useWindowsHost()
    writeFileSync(join(host.repo, 'a.txt'), 'Needle\n')
    const results = await host.run(
      bash('cmd /c echo /b'),
      bash('findstr /i /c:needle a.txt 2>nul'),
      bash('cmd /c echo /c/x'),
    )
    expect(results.map((text) => text.split(/\r?\n/)[0])).toEqual(['/b', 'Needle', 'C:/x'])
    expect(readdirSync(host.repo).sort()).toEqual(['.git', 'a.txt'])
  })

  test('git show reads a dotted path on a branch with a slash', async () => {
    const host = await useWindowsHost()
    mkdirSync(join(host.repo, '.github'))
    writeFileSync(join(host.repo, '.github/x'), 'content\n')
    await host.run(bash('git add . && git commit -qm "chore: add x" && git branch topic/a'))
    expect((await host.run(bash('git show topic/a:.github/x')))[0]).toMatch(/^content\n/)
  })

  test('the correction of a cmdlet runs', async () => {
    const host = await useWindowsHost()
    const [denial] = await host.run(bash('seq 3 | Select-Object -Last 1'))
    expect((await host.run(bash(denial.split('\n').at(-1))))[0].trim()).toBe('3')
  })

  test('carriage returns are dropped, as the checks assume', async () => {
    const host = await useWindowsHost()
    expect(await host.run(bash(`printf '[%s]' a\rb 'c\rd'\r\n`))).toEqual(['[ab][cd]'])
  })

  test('closing the host ends a job that taskkill alone would miss', async () => {
    const host = await useWindowsHost()
    const child = await useLifeline()
    await host.run(bash(`env cat </dev/tcp/127.0.0.1/${child.port} | cat`, { run_in_background: true }))
    await child.started
    await host.ctx.fiber.dispose()
    expect(await child.ended).toBe('ended')
  })

  test.for(['NODE', 'env NODE | cat', 'timeout 600 NODE', '(env NODE &); sleep 600'])(
    'an abort ends the Windows program in %s',
    async (shape) => {
      const host = await useWindowsHost()
      const child = await useLifeline()
      const node = `${quote(process.execPath)} -e "net.connect(${child.port}, '127.0.0.1').resume()"`
      const abort = new AbortController()
      const result = host.call(bash(shape.replace('NODE', node)), abort.signal)
      await child.started
      abort.abort()
      await result
      expect(await child.ended).toBe('ended')
    },
  )
})
