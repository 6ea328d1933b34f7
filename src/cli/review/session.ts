// The review's host on a terminal.
import type { Session } from '../../review/session.ts'
import { Failure, verbatim } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { confirm } from '../confirm.ts'
import { folderFrom } from '../input.ts'
import { locale, warn } from '../output.ts'
import { startProgress } from '../progress.ts'
import { readUserSettings } from '../user-settings.ts'
import { openProjectAt } from './ledger.ts'
import type { Workers } from './workers/index.ts'

export interface SessionFlags {
  readonly cwd?: string
  readonly stateDir?: string
  readonly maxCalls?: number
  readonly yes?: boolean
}

/** Nobody's turn is held up here, and Ctrl-C stops a run, so the limit only ends one that hangs. */
const RUN_TIMEOUT_MS = 3_600_000
const REDRAW_MS = 500

const DECLINED: Message = { en: 'You declined.', zh: '你已拒绝。' }

export async function openSession({ cwd, stateDir, maxCalls, yes }: SessionFlags): Promise<Session> {
  const { config, given, problems } = readUserSettings(locale)
  problems.forEach(warn)
  const chosen = (given as { review?: object }).review
  const project = await openProjectAt(folderFrom(cwd), stateDir)
  return {
    project,
    settings: { ...config.review, runTimeoutMs: RUN_TIMEOUT_MS, ...chosen, ...(maxCalls && { maxCalls }) },
    locale,
    guard: config,
    worker: undefined,
    signal: new AbortController().signal,
    progress() {},
    async confirm(question) {
      if (!confirm(question, { yes })) throw new Failure(DECLINED)
    },
  }
}

/** Runs `work` with workers, and shows its progress. An interrupted run is recorded, so that it can be resumed. */
export async function withWorkers<Result>(
  session: Session,
  workers: Workers,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const interruption = new AbortController()
  const interrupt = () => interruption.abort()
  const display = startProgress()
  const start = Date.now()
  let status: string | undefined
  const redraw = () => status && display.update(verbatim(`${status} (${Math.round((Date.now() - start) / 1000)} s)`))
  const timer = process.stderr.isTTY ? setInterval(redraw, REDRAW_MS) : undefined
  const stopListening = () => process.off('SIGINT', interrupt).off('SIGTERM', interrupt)
  try {
    return await work({
      ...session,
      signal: interruption.signal,
      worker(assignment, signal) {
        // Not sooner: a listener would keep Ctrl-C from ending a question.
        stopListening().once('SIGINT', interrupt).once('SIGTERM', interrupt)
        return workers.ask(assignment, signal)
      },
      progress(line, kind) {
        if (kind === 'estimate') {
          display.clear()
          console.error(line)
        } else {
          status = line
          redraw()
        }
      },
    })
  } finally {
    clearInterval(timer)
    display.clear()
    workers.close()
    stopListening()
  }
}
