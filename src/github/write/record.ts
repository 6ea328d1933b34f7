import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { fullDigest } from '../../repo/digest.ts'
import { replaceFile } from '../../repo/replace-file.ts'
import { codeOf } from '../../repo/system.ts'
import { GitHubError } from '../error.ts'
import { lock } from './lock.ts'
import { outcome } from './outcome.ts'

const KEPT_MS = 24 * 60 * 60 * 1000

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

export type Attempt = z.infer<typeof attempt>
type MutationRecord = z.infer<typeof record>

/** One key's record, which no other call or process can touch until it is released. */
export interface HeldRecord {
  readonly found: MutationRecord | undefined
  write(next: MutationRecord): Promise<void>
  remove(): Promise<void>
  release(): Promise<void>
}

export async function holdRecord(directory: string, key: string, signal: AbortSignal): Promise<HeldRecord> {
  const stem = join(directory, fullDigest(key))
  const file = `${stem}.json`
  const unavailable = (error: unknown): never => {
    throw error instanceof GitHubError ? error : stateUnavailable(file, error)
  }

  await mkdir(directory, { recursive: true, mode: 0o700 }).catch(unavailable)
  await removeExpired(directory).catch(unavailable)
  const release = await lock(stem, signal).catch(unavailable)
  try {
    return {
      found: await read(file).catch(unavailable),
      write: (next) => write(file, next).catch(unavailable),
      remove: () => rm(file, { force: true }).catch(unavailable),
      release,
    }
  } catch (error) {
    await release()
    throw error
  }
}

async function read(file: string): Promise<MutationRecord | undefined> {
  const text = await readFile(file, 'utf8').catch(ignoreMissing)
  return text === undefined ? undefined : record.parse(JSON.parse(text))
}

async function write(file: string, next: MutationRecord): Promise<void> {
  replaceFile(file, `${JSON.stringify(next)}\n`, 0o600)
}

async function removeExpired(directory: string): Promise<void> {
  const removals = (await readdir(directory)).map(async (name) => {
    const file = join(directory, name)
    const status = await stat(file).catch(ignoreMissing)
    if (status && Date.now() - status.mtimeMs > KEPT_MS) await rm(file, { force: true })
  })
  await Promise.all(removals)
}

function ignoreMissing(error: unknown): undefined {
  if (codeOf(error) !== 'ENOENT') throw error
}

function stateUnavailable(file: string, error: unknown): GitHubError {
  const cause = error instanceof z.ZodError ? z.prettifyError(error) : String(error)
  return new GitHubError('STATE_UNAVAILABLE', {
    en: `Nothing was sent, because the record that prevents duplicates is unusable. Ask the user to make its folder writable, or to remove ${file} if it is damaged.\n${cause}`,
    zh: `用于防止重复的记录不可用，因此未发送任何内容。请让用户确保其目录可写；若 ${file} 已损坏，请删除它。\n${cause}`,
  })
}
