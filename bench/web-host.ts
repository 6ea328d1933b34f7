// One side of the suite `turn`: the web app's host, in a process of its own, which plays a turn for each message.
import type { HostVersion } from '../test/support/dsh/versions.ts'
import { startHost } from '../test/support/host.ts'
import { bash } from '../test/support/model.ts'
import { createRepository } from '../test/support/repository.ts'

const [version, side] = process.argv.slice(2) as [HostVersion, string]
const host = await startHost({ host: version, presets: true, plugin: side === 'bare' ? false : 'checkout' })
const files = Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`src/${at}.txt`, `line ${at}\n`]))
createRepository(files, host.dir).write({ 'src/0.txt': 'edited\n' })

process.on('message', async (commands: string[]) => {
  const session = await host.openSession()
  const began = performance.now()
  const results = await session.run(...commands.map((command) => bash(command)))
  const elapsed = performance.now() - began
  if (results.length < commands.length || results.some((text) => text.startsWith('Error'))) throw new Error(results[0])
  process.send!(elapsed)
})
process.on('disconnect', () => void host.close().then(() => process.exit()))
process.send!('ready')
