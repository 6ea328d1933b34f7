import { digest } from '../../repo/digest.ts'
import type { ReviewFinding } from '../findings/finding.ts'
import { fenced, fillPrompt } from '../prompts.ts'
import { describe, echoOf, replySlots } from '../workers/briefing.ts'
import { ArbiterReply, dataOf, UnusableReply, readReply } from '../workers/replies.ts'
import type { Review, Task } from './task.ts'

export function arbiterTask(review: Review, findings: readonly ReviewFinding[]): Task {
  const ids = findings.map(({ fingerprint }) => fingerprint).sort()
  const id = `arbiter-${digest(ids, 12)}`
  return {
    id,
    stage: 'arbiter',
    label: { en: 'arbiter', zh: '仲裁者' },
    replySchema: ArbiterReply,
    async prompt() {
      const claims = findings.map((finding) => JSON.stringify(describe(finding))).join('\n')
      return fillPrompt('arbiter.md', { ...replySlots(review, id), claims: fenced(claims) })
    },
    async accept(reply) {
      const { orderedIds, summary, needsHuman } = readReply(ArbiterReply, echoOf(review, id), dataOf(reply))
      if (orderedIds.toSorted().join() !== ids.join()) {
        throw new UnusableReply({ en: 'It must list each id exactly once.', zh: '每个 id 须恰好出现一次。' })
      }
      return { stage: 'arbiter', orderedIds, summary, needsHuman }
    },
  }
}
