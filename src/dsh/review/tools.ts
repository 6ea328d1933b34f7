import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, ToolExecution } from '@deepseek-ai/dsh-tools'
import { DEPTHS, DISMISSALS } from '../../review/scales.ts'
import type { Message } from '../../text/message.ts'
import { startJob } from '../adapter/jobs.ts'
import { renderResult, reviewTool } from './define.ts'
import { inSession, inWatchedSession, loadReview, type Work } from './session.ts'
import { callersShell } from './shell.ts'

const READ_THE_JOB: Message = {
  en: 'Read its progress and result with job_output. Editing files now makes the run stale.',
  zh: '用 job_output 读取进度和结果。此时修改文件会使审查失效。',
}

const text = { type: 'string' } as const
const flag = { type: 'boolean' } as const
const requiredText = { type: 'string', required: true } as const
const mode = { type: 'string', enum: DEPTHS } as const

const target = { base: text, staged: flag, includeUntracked: flag, mode }
const run = { runId: requiredText, targetId: requiredText }

export function defineTools(ctx: Context): ToolDefinition[] {
  const reading = (exec: ToolExecution, work: Work<object>) => inSession(ctx, exec, { writes: false }, work)
  const writing = (exec: ToolExecution, work: Work<object>) => inSession(ctx, exec, { writes: true }, work)

  /** A job outlives the call, so it has a signal of its own and cannot ask in the call's name. */
  async function lengthy(exec: ToolExecution, background: boolean | undefined, work: Work<object>): Promise<object> {
    const { agent, name } = exec
    if (!background || !agent) return inWatchedSession(ctx, exec, work)
    const jobId = startJob(ctx, {
      kind: 'review',
      label: name,
      owner: agent,
      run: async (signal, progress) =>
        renderResult(await inSession(ctx, { agent, name, signal }, { writes: true, progress }, work)),
    })
    return { jobId, next: READ_THE_JOB[ctx.gitkeel.locale()] }
  }

  return [
    reviewTool(ctx, {
      name: 'review_diff',
      description: 'Preview review_run; no model call.',
      parameters: target,
      reads: true,
      execute: (args, exec) => reading(exec, (review, session) => review.previewReview(session, args)),
    }),
    reviewTool(ctx, {
      name: 'review_run',
      description:
        'Independent review of uncommitted edits, or of commits since base. Fix postable findings, rerun, then review_gate.',
      parameters: { ...target, runId: text, dryRun: flag, abandon: flag, background: flag },
      execute: (args, exec) => lengthy(exec, args.background, (review, session) => review.runReview(session, args)),
    }),
    reviewTool(ctx, {
      name: 'review_report',
      description: "Answer a dryRun's tasks; never passes the gate.",
      parameters: { ...run, results: { type: 'array', items: { type: 'json' }, required: true } },
      execute: (args, exec) => writing(exec, (review, session) => review.reportResults(session, args, args.results)),
    }),
    reviewTool(ctx, {
      name: 'review_check',
      description: 'Run a bash command as review evidence.',
      parameters: { ...run, command: requiredText, cwd: text, timeoutMs: { type: 'integer' } },
      execute: (args, exec) =>
        writing(exec, (review, session) => review.runCheck(session, callersShell(ctx, exec), args)),
    }),
    reviewTool(ctx, {
      name: 'review_respond',
      description: 'Dismiss a finding or unreviewed file; note says why.',
      parameters: {
        ...run,
        fingerprint: requiredText,
        disposition: { type: 'string', enum: [...DISMISSALS, 'fixed'], required: true },
        note: requiredText,
      },
      execute: (args, exec) => writing(exec, (review, session) => review.respond(session, args)),
    }),
    reviewTool(ctx, {
      name: 'review_status',
      description: 'Past runs and statistics.',
      parameters: { head: text },
      reads: true,
      execute: ({ head }, exec) =>
        reading(exec, (review, { project }) => review.summarize(project.ledger.read(), head)),
    }),
    reviewTool(ctx, {
      name: 'review_gate',
      description: 'Whether the code passed review.',
      parameters: { runId: text, ...target },
      reads: true,
      execute: (args, exec) =>
        reading(exec, async (review, { project, locale }) => (await review.judgeGate(project, args, locale)).report),
    }),
    reviewTool(ctx, {
      name: 'review_learn',
      description: 'Draft REVIEW.md rules.',
      parameters: {},
      reads: true,
      execute: (_args, exec) => reading(exec, (review, { project }) => review.learn(project.ledger.read())),
    }),
    reviewTool(ctx, {
      name: 'review_issue',
      description: 'Get a triage prompt for an issue.',
      parameters: { title: requiredText, body: text },
      reads: true,
      execute: async ({ title, body }) => (await loadReview()).triageIssue(title, body),
    }),
    reviewTool(ctx, {
      name: 'review_eval',
      description: 'Measure the reviewer.',
      parameters: {
        action: {
          type: 'string',
          enum: ['samples', 'register', 'run', 'list', 'prompts', 'record', 'score'],
          required: true,
        },
        entries: { type: 'json' },
        caseId: text,
        runId: text,
        cohort: text,
        mode,
        background: flag,
      },
      execute: (args, exec) => lengthy(exec, args.background, (review, session) => review.evaluate(session, args)),
    }),
  ]
}
