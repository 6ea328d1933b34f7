// The parts that the workers' prompts share. What differs between workers comes last, so that providers cache the rest.
import type { ChangedFile } from '../../repo/snapshot/types.ts'
import type { Message } from '../../text/message.ts'
import type { ReviewFinding } from '../findings/finding.ts'
import type { Review } from '../pipeline/task.ts'
import type { ReviewPlan } from '../plan/plan.ts'
import { fenced, fillPrompt, promptFile } from '../prompts.ts'
import type { Echo } from './replies.ts'

const MAX_NAMES = 100
const LANGUAGES: Message = { en: 'English', zh: 'Simplified Chinese' }

export const echoOf = ({ run: { runId, targetId } }: Review, taskId: string): Echo => ({ runId, targetId, taskId })

export const replySlots = (review: Review, taskId: string): Record<string, string> => ({
  reply: fillPrompt('reply.md', { language: LANGUAGES[review.session.locale] }),
  echo: JSON.stringify(echoOf(review, taskId)),
})

/** How to read and quote the code, what the project asks of these files, and what the author meant. */
export function contextOf(plan: ReviewPlan, files: readonly Pick<ChangedFile, 'path'>[]): string {
  const documents = plan.documentsFor(files).map(({ path, text }) => `${JSON.stringify(path)}:\n${fenced(text)}`)
  return [
    promptFile('evidence.md'),
    documents.length > 0 && fillPrompt('guidance.md', { documents: documents.join('\n\n') }),
    plan.intent && fillPrompt('intent.md', { intent: fenced(plan.intent) }),
  ]
    .filter(Boolean)
    .join('\n\n')
}

/** Follows a diff: what else the change touches. */
export function otherChanges({ revision }: ReviewPlan, shown: readonly ChangedFile[]): string {
  const hidden = new Set(shown)
  const others = revision.snapshot.files.filter((file) => !hidden.has(file))
  const names = others.slice(0, MAX_NAMES).map(({ path, oldPath, status }) => {
    const origin = status === 'renamed' ? ` from ${JSON.stringify(oldPath)}` : ''
    return `${JSON.stringify(path)} (${status}${origin})`
  })
  if (others.length > MAX_NAMES) names.push(`and ${others.length - MAX_NAMES} more`)
  return names.length === 0 ? '' : `\n\nAlso changed, not shown here:\n${names.join('\n')}`
}

/** A finding as another worker sees it. The suggestion is withheld, since a plausible fix makes a claim look true. */
export function describe(finding: ReviewFinding): object {
  const { fingerprint: id, file, line, side, anchor, introducedBy, kind, severity, message, evidence } = finding
  const related = finding.related?.map((report) => ({ file: report.file, line: report.line, message: report.message }))
  return { id, file, line, side, anchor, introducedBy, kind, severity, message, evidence, related }
}
