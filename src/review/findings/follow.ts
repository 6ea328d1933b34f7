import { mapLine } from '../../repo/snapshot/hunks.ts'
import { searchAfter } from '../../repo/snapshot/search.ts'
import { isAbout, lint } from '../plan/shell-findings.ts'
import type { Session } from '../session.ts'
import type { ReviewFinding } from './finding.ts'
import { editsFrom } from './history.ts'
import { contextOf, lineWithContext, trailOf } from './identity.ts'
import type { Revision } from './revision.ts'

/** The finding at its present place, or nothing when its code is gone. */
export async function follow(
  session: Session,
  revision: Revision,
  finding: ReviewFinding,
): Promise<ReviewFinding | undefined> {
  const file = await presentPath(session, revision, finding)
  if (file === undefined) {
    const isAboutDeletion = finding.trail === null
    const becameOpaque = revision.changeOf(finding.file)?.after?.opacity !== undefined
    return isAboutDeletion || becameOpaque ? finding : undefined
  }
  const line =
    finding.source === 'rule'
      ? lineByRule(session, revision, file, finding)
      : lineByEdits(session, revision, file, finding)
  if (line === undefined) return undefined

  const trail = trailOf(revision, file, line)
  if (trail?.textId === finding.trail?.textId) return { ...finding, file }
  // The suggestion and the cause name lines of a text that is no more.
  const { suggestion: _suggestion, introducedBy: _introducedBy, ...lasting } = finding
  if (finding.side === 'before') return { ...lasting, file, trail }
  return { ...lasting, file, line, context: contextOf(revision.linesOf(file, 'after'), line), trail }
}

function lineByRule(session: Session, revision: Revision, file: string, { kind, anchor }: ReviewFinding) {
  const diagnostics = lint(session, file, revision.textOf(file, 'after')!)
  return diagnostics.find((diagnostic) => isAbout(diagnostic, kind, anchor))?.start.line
}

function lineByEdits({ project }: Session, revision: Revision, file: string, finding: ReviewFinding): number {
  if (finding.trail === null) return 1
  const lines = revision.linesOf(file, 'after')
  const edits = editsFrom(project.ledger.texts, finding.trail.textId, revision.textOf(file, 'after')!)
  const mapped = Math.max(1, Math.min(lines.length, mapLine(edits, finding.trail.line)))
  // A diff shows a block that moved as removed and added, but its lines still tell where it went.
  return contextOf(lines, mapped) === finding.context ? mapped : (lineWithContext(lines, finding) ?? mapped)
}

/** Where the finding's file is now. A rename that was committed unreviewed shows in no diff, so it is searched for. */
async function presentPath(
  { project }: Session,
  revision: Revision,
  finding: ReviewFinding,
): Promise<string | undefined> {
  const path = revision.changeOf(finding.file)?.path ?? finding.file
  if (revision.textOf(path, 'after') !== undefined) return path
  if (finding.side === 'before' || finding.anchor.trim() === '') return undefined

  const matches = await searchAfter(project.checkout, revision.snapshot, { text: finding.anchor.trim() })
  const holders = [...new Set(matches.map((match) => match.path))]
  await revision.load(holders)
  const readable = holders.filter((holder) => revision.textOf(holder, 'after') !== undefined)
  const exact = readable.find((holder) => lineWithContext(revision.linesOf(holder, 'after'), finding))
  return exact ?? (readable.length === 1 ? readable[0] : undefined)
}
