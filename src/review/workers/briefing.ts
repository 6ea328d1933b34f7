// The parts that the workers' prompts share.
import type { ChangedFile, Side } from '../../repo/snapshot/types.ts'
import type { Message } from '../../text/message.ts'
import type { Finding } from '../findings/finding.ts'
import { textIdOf } from '../ledger/texts.ts'
import type { Review } from '../pipeline/task.ts'
import { fenceOf, fillPrompt } from '../prompts.ts'
import type { Echo } from './replies.ts'

const MAX_NAMES = 100
const LANGUAGES: Message = { en: 'English', zh: 'Simplified Chinese' }

export const echoOf = ({ run: { runId, targetId } }: Review, taskId: string): Echo => ({ runId, targetId, taskId })

export function commonSlots(review: Review, taskId: string): Record<string, string> {
  const { checkout, ledger } = review.session.project
  const fence = fenceOf(review.run.runId)
  const documents = review.plan.documents.map(({ path, text }) => `${path}:\n${fence}\n${text}\n${fence}`).join('\n\n')
  return {
    fence,
    root: checkout.root,
    evidence: fillPrompt('evidence.md', { root: checkout.root, copies: ledger.texts.folder }),
    guidance: documents && fillPrompt('guidance.md', { documents }),
    reply: fillPrompt('reply.md', {
      language: LANGUAGES[review.session.locale],
      echo: JSON.stringify(echoOf(review, taskId)),
    }),
  }
}

/** Follows a diff: where the whole of each file can be read, and what else the change touches. */
export function appendixOf({ plan }: Review, shown: readonly ChangedFile[]): string {
  const others = plan.revision.snapshot.files.filter((file) => !shown.includes(file))
  const names = others.slice(0, MAX_NAMES).map(({ path, status }) => `${JSON.stringify(path)} (${status})`)
  if (others.length > MAX_NAMES) names.push(`and ${others.length - MAX_NAMES} more`)
  return [listing('Stored copies:', shown.map(copiesOf)), listing('Also changed, not shown here:', names)].join('')
}

const listing = (title: string, rows: readonly string[]): string =>
  rows.length === 0 ? '' : `\n\n${title}\n${rows.join('\n')}`

function copiesOf(file: ChangedFile): string {
  const copy = (side: Side) => (file[side]?.text === undefined ? [] : [`${side} ${textIdOf(file[side].text)}`])
  return `${JSON.stringify(file.path)}: ${[...copy('before'), ...copy('after')].join(', ')}`
}

/** A finding as another worker sees it. The suggestion is withheld, since a plausible fix makes a claim look true. */
export function describe(finding: Finding): object {
  const { fingerprint: id, file, line, side, anchor, introducedBy, kind, severity, message, evidence } = finding
  return { id, file, line, side, anchor, introducedBy, kind, severity, message, evidence }
}
