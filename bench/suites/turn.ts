// A whole turn in the host of the web app, with and without the plugin. The model answers at once, so nothing hides us.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { hostVersions, type HostVersion } from '../../test/support/dsh/versions.ts'
import { duration, printTable, times, type Suite } from '../measure.ts'

const ROUNDS = 15

const READS = ['git status --short', 'ls src | head', 'git diff --stat', 'grep -rn edited src', 'git log --oneline']
const WRITES = ['touch made', 'git add made', 'git reset -q', 'echo more >> src/0.txt', 'mkdir -p out']

const turns = {
  '20 read-only commands': Array.from({ length: 4 }, () => READS).flat(),
  '5 commands that write, each with a snapshot': WRITES,
}

async function start(version: HostVersion, side: 'bare' | 'guarded') {
  const child = fork(new URL('../web-host.ts', import.meta.url), [version, side])
  child.on('exit', (code) => code && child.emit('error', new Error(`The ${side} host exited with ${code}.`)))
  await once(child, 'message')
  async function play(commands: string[]): Promise<number> {
    child.send(commands)
    return (await once(child, 'message'))[0]
  }
  return { play, close: () => child.disconnect() }
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!

export const run: Suite = async () => {
  const rows = []
  for (const version of hostVersions) {
    const [bare, guarded] = [await start(version, 'bare'), await start(version, 'guarded')]
    for (const [turn, commands] of Object.entries(turns)) {
      const pairs: [number, number][] = []
      for (let round = 0; round < ROUNDS; round++) pairs.push([await bare.play(commands), await guarded.play(commands)])
      rows.push({
        DSH: version,
        turn,
        'without the plugin': duration(median(pairs.map(([without]) => without))),
        'with it': duration(median(pairs.map(([, withPlugin]) => withPlugin))),
        ratio: times(median(pairs.map(([without, withPlugin]) => withPlugin / without))),
      })
    }
    bare.close()
    guarded.close()
  }
  printTable(`One turn in a repository of 500 files, median of ${ROUNDS} pairs`, rows)
}
