import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { fullDigest } from '../../repo/digest.ts'
import { namesIn, statOf } from '../../repo/files.ts'
import { replaceFile } from '../../repo/replace-file.ts'
import type { Caller } from '../call.ts'
import { GitHubError } from '../error.ts'
import { lock } from './lock.ts'

const KEPT_MS = 24 * 60 * 60 * 1000

const outcome = z.object({
  status: z.enum(['created', 'commented', 'resolved', 'updated', 'merged', 'queued', 'restarted']),
  number: z.number(),
  url: z.string(),
  /** The commit that a merge made. */
  commit: z.string().optional(),
  /** What became of the steps that follow the change, such as deleting the branch. */
  notes: z.array(z.string()),
})

const attempt = z.object({
  version: z.literal(1),
  /** The digest of the tool, the repository and the arguments. */
  request: z.string(),
  marker: z.string(),
  startedAt: z.iso.datetime(),
})

const record = z.discriminatedUnion('state', [
  attempt.extend({ state: z.literal('started') }),
  attempt.extend({ state: z.literal('done'), outcome }),
])

export type MutationOutcome = z.infer<typeof outcome>
export type Attempt = z.infer<typeof attempt>
type MutationRecord = z.infer<typeof record>

export interface HeldRecord {
  readonly found: MutationRecord | undefined
  write(next: MutationRecord): Promise<void>
  remove(): Promise<void>
}

/** Runs `work` with one key's record, which no other call or process can touch meanwhile. */
export async function withRecord<Result>(
  { recordDirectory: directory, signal }: Caller,
  key: string,
  work: (record: HeldRecord) => Promise<Result>,
): Promise<Result> {
  const stem = join(directory, fullDigest(key))
  const file = `${stem}.json`
  async function onDisk<Value>(step: () => Value | Promise<Value>): Promise<Value> {
    try {
      return await step()
    } catch (error) {
      throw error instanceof GitHubError ? error : stateUnavailable(file, error)
    }
  }

  await onDisk(() => prepare(directory))
  const release = await onDisk(() => lock(stem, signal))
  try {
    return await work({
      found: await onDisk(() => (existsSync(file) ? record.parse(JSON.parse(readFileSync(file, 'utf8'))) : undefined)),
      write: (next) => onDisk(() => replaceFile(file, `${JSON.stringify(next)}\n`, 0o600)),
      remove: () => onDisk(() => rmSync(file, { force: true })),
    })
  } finally {
    await release()
  }
}

/** Makes the folder, and clears it of expired records. */
function prepare(directory: string): void {
  mkdirSync(directory, { recursive: true, mode: 0o700 })
  for (const file of namesIn(directory).map((name) => join(directory, name))) {
    if (Date.now() - (statOf(file)?.mtimeMs ?? Infinity) > KEPT_MS) rmSync(file, { force: true })
  }
}

function stateUnavailable(file: string, error: unknown): GitHubError {
  const cause = error instanceof z.ZodError ? z.prettifyError(error) : String(error)
  return new GitHubError('STATE_UNAVAILABLE', {
    en: `Nothing was sent, because the record that prevents duplicates is unusable. Ask the user to make its folder writable, or to remove ${file} if it is damaged.\n${cause}`,
    zh: `用于防止重复的记录不可用，因此未发送任何内容。请让用户确保其目录可写；若 ${file} 已损坏，请删除它。\n${cause}`,
  })
}
