import { randomUUID } from 'node:crypto'
import { linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EACCES: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOTDIR: 'a part of the path is not a folder',
}

/** What `link` answers on file systems without hard links, such as FAT and some network shares. */
const NO_LINKS = /^(EPERM|ENOTSUP|ENOSYS|EXDEV|EISDIR)$/

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? ''

/**
 * Creates a file of a ledger, whole or not at all. Returns false when it exists already.
 * A hard link, unlike a rename, never replaces its target, so of two writers exactly one wins, and no lock is needed.
 */
export function publish(ledger: string, name: string, content: string, { durable }: { durable: boolean }): boolean {
  const draft = join(ledger, 'tmp', randomUUID())
  const file = join(ledger, name)
  try {
    // The ledger holds source code, so it is private to the user and hidden from `git add`.
    const created = mkdirSync(dirname(draft), { recursive: true, mode: 0o700 })
    if (created) writeFileSync(join(ledger, '.gitignore'), '*\n')
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    return linkDraft(draft, file, content, durable)
  } catch (error) {
    const { syscall, message } = error as NodeJS.ErrnoException
    const noLinks = syscall === 'link' && NO_LINKS.test(codeOf(error))
    const cause = noLinks ? 'its file system has no hard links' : (CAUSES[codeOf(error)] ?? message)
    throw new Error(`Cannot write to the review ledger in ${ledger}: ${cause}. Earlier records are safe.`, {
      cause: error,
    })
  }
}

function linkDraft(draft: string, file: string, content: string, flush: boolean): boolean {
  try {
    writeFileSync(draft, content, { mode: 0o600, flush })
    linkSync(draft, file)
    return true
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false
    throw error
  } finally {
    rmSync(draft, { force: true })
  }
}
