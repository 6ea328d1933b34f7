// The entry of a worker thread. Verdicts and snapshots wait for git, which on the host's own thread would stall every
// session and the web app.
import { parentPort } from 'node:worker_threads'
import { inspect } from '../../inspect.ts'
import { lossNotice } from '../../undo/after-command.ts'
import { snapshotBefore } from '../../undo/before-command.ts'
import { snapshotNow } from '../../undo/take.ts'

const tasks = { inspect, snapshotBefore, snapshotNow, lossNotice }

export type Tasks = typeof tasks

parentPort!.on('message', ({ name, args }: { name: keyof Tasks; args: never[] }) => {
  parentPort!.postMessage(Reflect.apply(tasks[name], undefined, args), [])
})
