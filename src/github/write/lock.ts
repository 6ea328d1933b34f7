import { readFile, rm, stat, writeFile } from 'node:fs/promises'
import { codeOf, isRunning } from '../../repo/system.ts'
import { pause } from '../pause.ts'

const POLL_MS = 50
/** Longer than any holder needs, so that a process id that was given out again cannot block for ever. */
const MAX_HOLD_MS = 60 * 60 * 1000
/** A lock is empty only between its creation and its first write. */
const MAX_EMPTY_MS = 5000

const SELF = `${process.pid} ${performance.timeOrigin}`

/**
 * Takes the lock named `stem` among all calls and processes of this machine, and returns its release.
 * A dead holder's file is stepped over, never removed: two waiters that both removed it could both go on.
 */
export async function lock(stem: string, signal: AbortSignal): Promise<() => Promise<void>> {
  for (let generation = 0; ;) {
    const file = `${stem}.${generation}.lock`
    try {
      await writeFile(file, SELF, { flag: 'wx', mode: 0o600 })
      return () => rm(file, { force: true })
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error
    }
    if (await isAbandoned(file)) generation++
    else await pause(POLL_MS, signal)
  }
}

async function isAbandoned(file: string): Promise<boolean> {
  try {
    const holder = await readFile(file, 'utf8')
    const age = Date.now() - (await stat(file)).mtimeMs
    if (holder === SELF) return false
    if (holder === '') return age > MAX_EMPTY_MS
    const pid = Number.parseInt(holder)
    if (pid !== process.pid && age < MAX_HOLD_MS && isRunning(pid)) return false
    // The holder may have let go and exited since the first read.
    return (await readFile(file, 'utf8')) === holder
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false
    throw error
  }
}
