import { setTimeout } from 'node:timers/promises'
import { cancelled } from './error.ts'

export async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => {
    throw cancelled()
  })
}
