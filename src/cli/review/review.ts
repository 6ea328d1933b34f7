import { realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import { pathInside } from '../../repo/system.ts'
import { pinnedAt, resolveCommit, type Checkout } from '../../repo/snapshot/checkout.ts'
import { judgeGate, previewReview, runReview } from '../../review/index.ts'
import { postReview } from '../../review/post/post.ts'
import { openPull } from '../../review/post/pull.ts'
import type { Request, Session } from '../../review/session.ts'
import { Failure } from '../../text/failure.ts'
import { folderFrom } from '../input.ts'
import { locale, print, printJson, say, textOptions, warn, type ExitCode } from '../output.ts'
import { isForPeople, printReport, type ReportFormat } from './formats.ts'
import { describePlan } from './plan.ts'
import { openSession, withWorkers, type SessionFlags } from './session.ts'
import { chooseWorkers, NO_MODEL, NO_WORKERS, type WorkerFlags } from './workers/index.ts'

export interface ReviewFlags
  extends SessionFlags, WorkerFlags, Pick<Request, 'base' | 'staged' | 'uncommitted' | 'mode'> {
  readonly commit?: string
  readonly pr?: string
  readonly post?: boolean
  readonly dryRun?: boolean
  readonly format: ReportFormat
}

export async function review(paths: readonly string[], flags: ReviewFlags): Promise<ExitCode> {
  const { format, mode } = flags
  const opened = await openSession(flags)
  const { checkout, change, pull } = await targetOf(opened.project.checkout, flags)
  const session: Session = { ...opened, project: { ...opened.project, checkout }, description: pull?.description }
  const request = { ...change, mode, paths: paths.map((path) => fromRoot(checkout, flags, path)) }

  if (flags.dryRun) {
    const preview = await previewReview(session, request)
    if (isForPeople(format)) print(describePlan(preview))
    else printJson(preview)
    return 0
  }

  // A change that has had its review, or that needs none, can be judged with no model.
  const workers = chooseWorkers(flags)
  if (!workers && (await previewReview(session, request)).plan.calls > 0) throw new Failure(NO_MODEL)
  const { notes, wasInterrupted } = await withWorkers(session, workers ?? NO_WORKERS, async (watched) => ({
    ...(await runReview(watched, request)),
    wasInterrupted: watched.signal.aborted,
  }))
  notes.forEach(warn)

  const { report } = await judgeGate(session.project, request, isForPeople(format) ? locale : 'en')
  await printReport(report, format, textOptions)
  if (pull && flags.post && !wasInterrupted) console.error(say(await postReview(pull, report, locale)))
  return report.exitCode
}

/** The checkout to review, the change in it, and the pull request if there is one. */
async function targetOf(checkout: Checkout, { base, staged, uncommitted, commit, pr, post }: ReviewFlags) {
  if (commit) {
    const id = await resolveCommit(checkout, commit)
    return { checkout: pinnedAt(checkout, id, `commit ${id}`), change: { lastCommit: true } }
  }
  if (!pr && !post) return { checkout, change: { base, staged, uncommitted } }
  const pull = await openPull(checkout, pr)
  const series = pull.head === checkout.head ? checkout.branch : `pull request #${pull.number}`
  return { checkout: pinnedAt(checkout, pull.head, series), change: { base: pull.base }, pull }
}

function fromRoot({ root }: Checkout, { cwd }: ReviewFlags, path: string): string {
  const name = pathInside(root, resolve(realpathSync(folderFrom(cwd)), path))
  if (name !== undefined) return name
  throw new Failure({ en: `${path} is outside ${root}.`, zh: `${path} 不在 ${root} 之内。` })
}
