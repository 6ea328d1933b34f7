import { z } from 'zod'
import type { Diagnostic } from '../../report/diagnostic.ts'
import { Failure } from '../../text/failure.ts'
import type { Locale, Message } from '../../text/message.ts'
import { findingAsMarkdown, verdictAsMarkdown } from '../gate/markdown.ts'
import { diagnosticsOf } from '../gate/render.ts'
import type { GateReport } from '../gate/report.ts'
import { idsIn, idsOf, inlineComment, markerFor, type InlineComment } from './comments.ts'
import { PullEnds, type Pull } from './pull.ts'

/** GitHub's limit is 65,536. */
const MAX_BODY_LENGTH = 65_000
const MAX_SECTION_PART = 4000

const Said = z.object({ body: z.string().nullish() })
/** An outdated comment has no line. */
const Comment = Said.extend({ path: z.string(), line: z.int().nullish(), side: z.string().nullish() })
const File = z.object({ filename: z.string(), patch: z.string().optional() })

const NOTHING_NEW: Message = { en: 'There is no new finding to post.', zh: '没有需要发布的新问题。' }

/** Sends the findings that the pull request does not have yet, as one review that only comments. Returns what it did. */
export async function postReview(pull: Pull, report: GateReport, locale: Locale): Promise<Message> {
  const { remote, number, head } = pull
  // In a run that was cut short, an unverified claim is one that nobody has checked yet.
  const unverified = report.finished ? report.unverified : []
  const diagnostics = diagnosticsOf({ ...report, unverified, waivers: [] }, locale)
  if (diagnostics.length === 0) return NOTHING_NEW
  const [reviews, earlier, files] = await Promise.all([
    remote.getAll(Said, `pulls/${number}/reviews?per_page=100`),
    remote.getAll(Comment, `pulls/${number}/comments?per_page=100`),
    remote.getAll(File, `pulls/${number}/files?per_page=100`),
  ])
  await assertUnmoved(pull)

  const said = new Set([...reviews, ...earlier].flatMap(({ body }) => idsIn(body ?? '')))
  // Under another lens the same defect has another id.
  const placeOf = ({ path, line, side }: z.infer<typeof Comment>) => `${side}:${line}:${path}`
  const taken = new Set(earlier.filter(({ body }) => idsIn(body ?? '').length > 0).map(placeOf))
  const patches = new Map(files.map(({ filename, patch }) => [filename, patch]))
  const findings = new Map([...report.open, ...unverified].map((finding) => [finding.fingerprint, finding]))

  const comments: InlineComment[] = []
  const sections: string[] = []
  for (const diagnostic of diagnostics) {
    const finding = findings.get(diagnostic.fingerprint!)
    const ids = finding ? idsOf(finding) : [diagnostic.fingerprint!]
    if (ids.some((id) => said.has(id))) continue
    const comment = finding && inlineComment(finding, diagnostic, patches, locale)
    if (!comment || comment.body.length > MAX_BODY_LENGTH) sections.push(sectionOf(diagnostic, ids, locale))
    else if (!taken.has(placeOf(comment))) comments.push(comment)
  }
  if (comments.length + sections.length === 0) return NOTHING_NEW

  // What does not fit has no marker, so the next call sends it.
  const verdict = verdictAsMarkdown(report, locale)
  let room = MAX_BODY_LENGTH - verdict.length
  const fitting = sections.filter((section) => (room -= section.length + 2) >= 0)
  const review = { commit_id: head, event: 'COMMENT', body: [verdict, ...fitting].join('\n\n'), comments }
  const url = await remote.create(`pulls/${number}/reviews`, review)
  const count = comments.length + fitting.length
  return { en: `Findings posted: ${count}. ${url}`, zh: `已发布 ${count} 个问题。${url}` }
}

function sectionOf({ message, fix, sourceLine, ...rest }: Diagnostic, ids: readonly string[], locale: Locale): string {
  const short = {
    ...rest,
    message: message.slice(0, MAX_SECTION_PART),
    sourceLine: sourceLine?.slice(0, MAX_SECTION_PART),
    fix: fix !== undefined && fix.length <= MAX_SECTION_PART ? fix : undefined,
  }
  return `${findingAsMarkdown(short, locale)}\n\n${markerFor(ids)}`
}

/** The lines of the findings are those of the reviewed commit. */
async function assertUnmoved({ remote, number, head }: Pull): Promise<void> {
  if ((await remote.get(PullEnds, `pulls/${number}`)).head.sha === head) return
  throw new Failure({
    en: `Nothing was posted: pull request #${number} got new commits during the review. Review it again.`,
    zh: `未发布任何内容：拉取请求 #${number} 在审查期间有了新的提交。请重新审查。`,
  })
}
