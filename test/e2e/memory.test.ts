// Alone in its file, and so in its process: what other tests leave to be collected would hide a leak.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test } from 'vitest'
import { toolSaying } from '../dsh/fixtures/tool.ts'
import { useHost } from '../dsh/support.ts'

test('60,000 inspections leave the memory of the host as it was', { timeout: 600_000 }, async () => {
  // These would start git for two commands in five, and the test would take many minutes.
  const config = { snapshots: false, rules: { secret: 'off', discard: 'off' } }
  const host = await useHost({ plugin: 'packed', settings: config })
  // The plugin judges in a thread, whose heap cannot be measured from here. So the same work is repeated in this one.
  const { inspect } = await import(pathToFileURL(join(host.profile, 'node_modules/dsh-gitkeel/dist/lib/guard.js')).href)
  host.ctx.tools.register(toolSaying('terminal_send', 'ran'))
  setFlagsFromString('--expose-gc')
  const collectGarbage = runInNewContext('gc')

  /** Every command is new, so that a cache with no bound would show. One in five breaks a rule. */
  async function memoryAfter(from, to) {
    let denied = 0
    for (let n = from; n < to; n++) {
      const text = [
        `grep -rn "item ${n}" src | head`,
        `for f in a${n} b; do git add "$f"; done`,
        `git commit -m "$(cat <<'EOF'\nfeat: add item ${n}\nEOF\n)"`,
        `cd folder${n} && git log -${n}`,
        `git push --force origin topic${n}`,
      ][n % 5]
      inspect(text, { cwd: host.repo, config })
      if ((await host.call({ tool: 'terminal_send', args: { text } })).isError) denied++
    }
    expect(denied).toBe((to - from) / 5)
    await new Promise(setImmediate)
    collectGarbage()
    const { heapUsed, external } = process.memoryUsage()
    return heapUsed + external
  }

  const warm = await memoryAfter(0, 10_000)
  const growth = (await memoryAfter(10_000, 60_000)) - warm
  const bytesPerCall = growth / 50_000
  expect(bytesPerCall).toBeLessThan(32)
})
