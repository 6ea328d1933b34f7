import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { readText } from '../../repo/files.ts'
import { ownFolders } from '../../repo/own-folders.ts'
import { replaceFile } from '../../repo/replace-file.ts'
import { printable } from '../../report/paint.ts'
import type { Locale, Message } from '../../text/message.ts'
import type { AgentCall } from './call.ts'

const NOTICES_REMEMBERED = 20

const HEADING: Message = {
  en: 'gitkeel cannot use part of its settings, which the user needs to mend:',
  zh: 'gitkeel 的部分设置无法使用，需要用户修正：',
}

/** What to say about faulty settings when a call passes. Each session hears it once. */
export function noticeOf(problems: readonly string[], { session }: AgentCall, locale: Locale): string | undefined {
  if (problems.length === 0 || (session !== undefined && wasTold(JSON.stringify([session, problems])))) return undefined
  return printable([HEADING[locale], ...problems.map((problem) => `- ${problem}`)].join('\n'))
}

/** Remembers the notice too. */
function wasTold(notice: string): boolean {
  const path = join(ownFolders().cache, 'notices')
  const told = readText(path)?.split('\n') ?? []
  if (told.includes(notice)) return true
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    replaceFile(path, [...told, notice].slice(-NOTICES_REMEMBERED).join('\n'), 0o600)
  } catch {
    // A notice that cannot be remembered is given again.
  }
  return false
}
