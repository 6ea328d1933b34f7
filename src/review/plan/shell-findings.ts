import { lintFile } from '../../lint/lint.ts'
import { isTouched, mapLine } from '../../repo/snapshot/hunks.ts'
import type { ChangedFile } from '../../repo/snapshot/types.ts'
import type { Diagnostic } from '../../report/diagnostic.ts'
import type { Claim } from '../findings/finding.ts'
import { collapse } from '../findings/identity.ts'

export type LintOptions = Parameters<typeof lintFile>[2]

export const isAbout = (diagnostic: Diagnostic, rule: string, anchor: string): boolean =>
  diagnostic.rule === rule && collapse(diagnostic.sourceLine ?? '') === collapse(anchor)

/** What the shell rules find in a file and did not find before the change. No model is asked. */
export async function shellClaims(file: ChangedFile, options: LintOptions): Promise<Claim[]> {
  if (file.after?.text === undefined || file.after.mode === '120000') return []
  const found = await lintFile(file.path, file.after.text, options)
  if (found.length === 0) return []
  const earlier = await lintFile(file.oldPath, file.before?.text ?? '', options)

  /** Each earlier finding excuses one that reads the same, so a line that only moved is not new, and a copy is. */
  const excuse = (diagnostic: Diagnostic): boolean => {
    const index = earlier.findIndex((old) => isAbout(old, diagnostic.rule, diagnostic.sourceLine ?? ''))
    return index !== -1 && earlier.splice(index, 1).length > 0
  }
  const stayed = new Set(earlier.map(({ rule, start }) => `${rule}:${mapLine(file.hunks, start.line)}`))
  // A finding on an unchanged line can be new too: removing a `fi` is reported at its `if`.
  const fresh = found.filter((diagnostic) => {
    const { rule, start } = diagnostic
    const isOld = !isTouched(file.hunks, start.line) && stayed.has(`${rule}:${start.line}`)
    if (isOld) excuse(diagnostic)
    return !isOld
  })
  return fresh.filter((diagnostic) => !excuse(diagnostic)).map(claimOf)
}

function claimOf({ rule, level, message, fix, path, start, sourceLine = '' }: Diagnostic): Claim {
  return {
    source: 'rule',
    kind: rule,
    severity: level === 'error' ? 'blocker' : 'important',
    message: fix === undefined ? message : `${message}\n${fix}`,
    classOfBug: rule,
    file: path,
    line: start.line,
    side: 'after',
    anchor: sourceLine,
  }
}
