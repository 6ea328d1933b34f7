import { randomUUID } from 'node:crypto'
import { linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { codeOf } from '../../repo/system.ts'
import { Failure } from '../../text/failure.ts'
import { causeOf } from '../../text/file-errors.ts'
import type { Message } from '../../text/message.ts'

const NO_HARD_LINKS: Message = { en: 'its file system has no hard links', zh: '其文件系统不支持硬链接' }

/** What `link` answers on file systems without hard links, such as FAT and some network shares. */
const NO_LINKS = /^(EPERM|ENOTSUP|ENOSYS|EXDEV|EISDIR)$/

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
    const noLinks = (error as NodeJS.ErrnoException).syscall === 'link' && NO_LINKS.test(codeOf(error))
    const cause = noLinks ? NO_HARD_LINKS : causeOf(error)
    throw new Failure({
      en: `Cannot write to the review ledger in ${ledger}: ${cause.en}. Earlier records are safe.`,
      zh: `无法写入 ${ledger} 中的审查记录：${cause.zh}。已有记录不受影响。`,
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
