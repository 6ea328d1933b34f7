import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import { isRunning } from '../../repo/system.ts'
import type { Lease } from './records.ts'

/** Time to wind up after the run's own limit. */
const GRACE_MS = 60_000

/** A host outlives its runs, so its process id says nothing about a run that ended without a record. */
const heldHere = new Set<string>()

/** Runs `work` with a new lease, which counts as held until `work` ends. */
export async function withLease<Result>(durationMs: number, work: (lease: Lease) => Promise<Result>): Promise<Result> {
  const expiresAt = new Date(Date.now() + durationMs + GRACE_MS).toISOString()
  const lease = { token: randomUUID(), host: hostname(), pid: process.pid, expiresAt }
  heldHere.add(lease.token)
  try {
    return await work(lease)
  } finally {
    heldHere.delete(lease.token)
  }
}

export function isHeld(lease: Lease | null): boolean {
  if (lease === null || Date.parse(lease.expiresAt) < Date.now()) return false
  if (lease.host !== hostname()) return true
  return lease.pid === process.pid ? heldHere.has(lease.token) : isRunning(lease.pid)
}
