import { lintFile } from '../../lint/lint.ts'
import { isTouched, mapLine } from '../../repo/snapshot/hunks.ts'
import type { ChangedFile } from '../../repo/snapshot/types.ts'
import type { Diagnostic } from '../../report/diagnostic.ts'
import type { Claim } from '../findings/finding.ts'
import { collapse } from '../findings/identity.ts'
import type { Session } from '../session.ts'

/** A `# gitkeel-ignore` comment would be a waiver that nobody is asked about and that the gate cannot list. */
export const lint = ({ locale, guard }: Session, path: string, text: string): Diagnostic[] =>
  lintFile(path, text, { locale, config: guard, ignoreWaivers: true })

const codeIn = (line: string): string => collapse(line).replace(/ #.*/, '')

/** A comment at the end of a line makes its finding neither a new one nor a fixed one. */
export const isAbout = (diagnostic: Diagnostic, rule: string, anchor: string): boolean =>
  diagnostic.rule === rule && codeIn(diagnostic.sourceLine ?? '') === codeIn(anchor)

/** What the shell rules find in a file and did not find before the change. No model is asked. */
export function shellClaims(session: Session, file: ChangedFile): Claim[] {
  if (file.after?.text === undefined || file.after.mode === '120000') return []
  const found = lint(session, file.path, file.after.text)
  if (found.length === 0) return []
  const earlier = lint(session, file.oldPath, file.before?.text ?? '')

  /** Each earlier finding excuses one present finding, so a line that only moved is not new, and a copy is. */
  const unexcused = (list: readonly Diagnostic[], isSame: (old: Diagnostic, now: Diagnostic) => boolean) =>
    list.filter((now) => {
      const index = earlier.findIndex((old) => isSame(old, now))
      if (index !== -1) earlier.splice(index, 1)
      return index === -1
    })
  const readsAlike = (old: Diagnostic, now: Diagnostic) => isAbout(old, now.rule, now.sourceLine ?? '')
  const stayed = (old: Diagnostic, now: Diagnostic) =>
    old.rule === now.rule &&
    !isTouched(file.hunks, now.start.line) &&
    mapLine(file.hunks, old.start.line) === now.start.line
  // A finding on an unchanged line can be new too, as when a change removes the check above it.
  return unexcused(unexcused(found, stayed), readsAlike).map(claimOf)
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
