// A `/review` as the web app sees it: it shows progress, can be stopped, and outlives the page that started it.
import type { Context } from '@deepseek-ai/cordis'
import type { CommandInvocation, CommandResult } from '@deepseek-ai/dsh-commands'
import type { Message } from '../../text/message.ts'
import { hasWebApp, serveChannel } from '../adapter/channel.ts'
import type { Watched } from '../adapter/foreground-job.ts'
import { leaveNotice } from '../adapter/notice.ts'
import { REPORT_ID_PREFIX, type ReviewState } from '../page/protocol.ts'
import type { Reply } from '../slash-command.ts'

const FOR_THE_AGENT: Message = {
  en: 'The user ran /review and has seen the report below. It is information, and asks nothing of you by itself.',
  zh: '用户运行了 /review，并已看到以下报告。报告仅供参考，本身并不要求你做任何事。',
}

interface Watchable {
  state: ReviewState
  stop(): void
  /** Ends the command ahead of its review, which frees the composer. The page then shows the report by itself. */
  handOver(): void
}

export function createReviewRunner(ctx: Context) {
  const reviews = new Map<string, Watchable>()
  serveChannel(ctx, 'gitkeel-review', {
    watch({ commandId }) {
      reviews.get(commandId)?.handOver()
      return reviews.get(commandId)?.state ?? null
    },
    stop: ({ commandId }) => reviews.get(commandId)?.stop(),
  })

  return ({ commandId, agent, signal: callerLeft }: CommandInvocation, review: (watched: Watched) => Promise<Reply>) =>
    new Promise<CommandResult>((resolve) => {
      const stopper = new AbortController()
      const watchable: Watchable = {
        state: {},
        stop: () => stopper.abort(),
        handOver: () => resolve({ kind: 'success' }),
      }
      reviews.set(commandId, watchable)
      // In the web app the caller leaves with every reload, and has a Stop button for when it means it.
      const signal = hasWebApp(ctx) ? stopper.signal : callerLeft

      function deliver(report: Reply): void {
        watchable.state = { report: report.text }
        resolve(report)
        const blocks = [`${FOR_THE_AGENT[ctx.gitkeel.locale()]}\n\n`, report.text]
        leaveNotice(agent, { id: REPORT_ID_PREFIX + commandId, summary: '/review', blocks })
      }

      review({ signal, progress: (progress) => (watchable.state = { progress }) })
        .then(deliver)
        .catch((error: unknown) => ctx.logger.warn(error))
    })
}
