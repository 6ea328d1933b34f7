// The row that offers code review. Its code loads at the first call.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, ToolExecution } from '@deepseek-ai/dsh-tools'
import { reviewTools, type ReviewHost } from '../../review/tools.ts'
import type { Message } from '../../text/message.ts'
import { type Job, startJob } from '../adapter/jobs.ts'
import { mountPart } from '../part.ts'
import { toolDefinition } from '../tool-definition.ts'
import { registerCommand } from './command.ts'
import { renderResult } from './render.ts'
import { inSession, inWatchedSession } from './session.ts'
import { callersShell } from './shell.ts'

const READ_THE_JOB: Message = {
  en: 'Read its progress and result with job_output. Editing files now makes the run stale.',
  zh: '用 job_output 读取进度和结果。此时修改文件会使审查失效。',
}

export const name = 'gitkeel-review'

export function apply(ctx: Context): void {
  mountPart(ctx, { id: 'review', needs: ['sandboxPolicy'], tools: defineTools, start: registerCommand })
}

const defineTools = (ctx: Context): ToolDefinition[] =>
  reviewTools.map((tool) =>
    toolDefinition(ctx, tool, { contextOf: (exec) => hostFor(ctx, exec, !tool.readOnly), render: renderResult }),
  )

function hostFor(ctx: Context, exec: ToolExecution, writes: boolean): ReviewHost {
  return {
    run: (work) => inSession(ctx, exec, { writes }, work),
    shell: () => callersShell(ctx, exec),
    /** A job outlives the call, so it has a signal of its own and cannot ask in the call's name. */
    async watch(work, background) {
      const { agent, name: label } = exec
      if (!background || !agent) return inWatchedSession(ctx, exec, work)
      const run: Job['run'] = async (signal, progress) =>
        renderResult(await inSession(ctx, { agent, name: label, signal }, { writes: true, progress }, work))
      try {
        const jobId = startJob(ctx, { kind: 'review', label, owner: agent, run })
        return { jobId, next: READ_THE_JOB[ctx.gitkeel.locale()] }
      } catch {
        // An agent with no job tools, as under `minimal`, or with no job to spare, gets the result itself.
        return inWatchedSession(ctx, exec, work)
      }
    },
  }
}
