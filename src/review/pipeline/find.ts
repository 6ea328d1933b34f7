import { digest } from '../../repo/digest.ts'
import { isChanged } from '../../repo/snapshot/hunks.ts'
import { verbatim } from '../../text/failure.ts'
import type { Claim, Quote } from '../findings/finding.ts'
import { checkQuote } from '../findings/quotes.ts'
import type { Revision } from '../findings/revision.ts'
import type { Shard } from '../plan/shards.ts'
import { fillPrompt, promptFile } from '../prompts.ts'
import { LENSES, type Depth, type Lens } from '../scales.ts'
import type { FindAnswer } from '../workers/answers.ts'
import { appendixOf, commonSlots, echoOf } from '../workers/briefing.ts'
import { FindReply, UnusableReply, readReply, type Reported } from '../workers/replies.ts'
import type { Review, Task } from './task.ts'

const STYLE = /^(style|naming|format(ting)?|readability|docs?|documentation|comments?)$/i

const FINDERS_PROMPTS = ['reviewer.md', 'find.md', 'evidence.md', 'guidance.md', 'reply.md']

export const lensesFor = (mode: Depth): readonly Lens[] => (mode === 'quick' ? ['correctness', 'security'] : LENSES)

export function findTask(review: Review, shard: Shard, lens: Lens): Task {
  const { revision, shards, documents } = review.plan
  const id = `find-${lens}-${shard.id}`
  const focus = promptFile(`lenses/${lens}.md`)
  const part = shards.indexOf(shard) + 1
  return {
    id,
    stage: 'find',
    label:
      shards.length > 1
        ? { en: `${lens}, part ${part} of ${shards.length}`, zh: `${lens}，第 ${part} 部分，共 ${shards.length} 部分` }
        : verbatim(lens),
    replySchema: FindReply,
    cacheKey: digest([shard.id, FINDERS_PROMPTS.map(promptFile), focus, documents, review.session.locale], 32),
    async prompt() {
      const diff = shard.text + appendixOf(review, shard.files)
      return fillPrompt('find.md', { ...commonSlots(review, id), lens, focus, diff })
    },
    async accept(reply) {
      const { findings, risk } = readReply(FindReply, echoOf(review, id), reply)
      const checked = await checkAll(revision, lens, findings)
      // One slip costs one finding. A worker none of whose quotes is real has not read this change.
      if (checked.length > 0 && checked.every((result) => result === 'badQuote')) {
        throw new UnusableReply({
          en: 'None of its quotes is a line of the reviewed code.',
          zh: '其引文都不是被审查代码中的行。',
        })
      }
      const claims = checked.filter((result) => typeof result !== 'string')
      return { stage: 'find', claims, discarded: checked.filter((result) => typeof result === 'string'), risk }
    },
  }
}

/** An earlier answer may quote files outside its shard, which can have changed since. */
export async function stillHolds(revision: Revision, { claims }: FindAnswer): Promise<boolean> {
  const quotes = claims.flatMap((claim) => (claim.introducedBy ? [claim, claim.introducedBy] : [claim]))
  await revision.load(quotes.map(({ file }) => file))
  return quotes.every((quote) => checkQuote(revision, quote)?.line === quote.line)
}

async function checkAll(revision: Revision, lens: Lens, findings: readonly Reported[]) {
  await revision.load(findings.flatMap(({ file, introducedBy }) => [file, introducedBy?.file ?? file]))
  return findings.map((finding) => check(revision, lens, finding))
}

function check(revision: Revision, lens: Lens, reported: Reported): Claim | FindAnswer['discarded'][number] {
  const { introducedBy, suggestion, kind, ...claim } = reported
  if (STYLE.test(kind)) return 'style'
  const quote = checkQuote(revision, reported)
  const cause = introducedBy && checkQuote(revision, introducedBy)
  if (!quote || (introducedBy && !cause)) return 'badQuote'
  if (!isInChange(revision, quote) && !(cause && isInChange(revision, cause))) return 'notIntroduced'

  // A worker that miscounted the line has miscounted the range to replace as well.
  const suggestionFits = suggestion && quote.line === reported.line && suggestion.startLine <= suggestion.endLine
  return {
    ...claim,
    ...quote,
    source: 'model',
    kind: LENSES.find((name) => name === kind) ?? lens,
    ...(cause && { introducedBy: cause }),
    ...(suggestionFits && { suggestion }),
  }
}

/** A rename or a new mode changes no line, yet it can break a file's users, so there any line stands for the change. */
function isInChange(revision: Revision, { file, side, line }: Quote): boolean {
  const change = revision.changeOf(file)
  if (!change) return false
  return change.status === 'renamed' || change.hunks.length === 0 || isChanged(change.hunks, side, line)
}
