import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-jobs'
import type { ToolDefinition, ToolExecution } from '@deepseek-ai/dsh-tools'
import { DEPTHS, DISMISSALS } from '../../review/scales.ts'
import type { Session } from '../../review/session.ts'
import { startJob } from '../adapter/jobs.ts'
import { renderResult, reviewTool } from './define.ts'
import { inSession, loadReview, type ReviewModule } from './session.ts'
import { callersShell } from './shell.ts'

declare module '@deepseek-ai/dsh-jobs' {
  interface JobKindMap {
    review: 'review'
  }
}

type Work = (review: ReviewModule, session: Session) => object | Promise<object>

const text = { type: 'string' } as const
const flag = { type: 'boolean' } as const
const requiredText = { type: 'string', required: true } as const
const mode = { type: 'string', enum: DEPTHS } as const

const target = { base: text, staged: flag, includeUntracked: flag, mode }
const run = { runId: requiredText, targetId: requiredText }

export function defineTools(ctx: Context): ToolDefinition[] {
  const reading = (exec: ToolExecution, work: Work) => inSession(ctx, exec, { writes: false }, work)
  const writing = (exec: ToolExecution, work: Work) => inSession(ctx, exec, { writes: true }, work)

  /** A job outlives the call, so it has a signal of its own and cannot ask in the call's name. */
  async function lengthy(exec: ToolExecution, background: boolean | undefined, work: Work): Promise<object> {
    const { agent, name } = exec
    if (!background || !agent) return writing(exec, work)
    const jobId = startJob(ctx, {
      kind: 'review',
      label: name,
      owner: agent,
      run: async (signal, progress) =>
        renderResult(await inSession(ctx, { agent, name, signal }, { writes: true, progress }, work)),
    })
    return { jobId, next: 'Read its progress and result with job_output. Editing files now makes the run stale.' }
  }

  return [
    reviewTool({
      name: 'review_diff',
      description: 'Preview review_run with no model call: files, risk, depth, cost and shell findings.',
      parameters: target,
      reads: true,
      execute: (args, exec) => reading(exec, (review, session) => review.previewReview(session, args)),
    }),
    reviewTool({
      name: 'review_run',
      description:
        'Have independent reviewers find defects in the uncommitted change, the staged one, or the commits since `base`. ' +
        'Fix `postable` findings and run again, then call review_gate. `runId` resumes or abandons a run.',
      parameters: { ...target, runId: text, dryRun: flag, abandon: flag, background: flag },
      execute: (args, exec) => lengthy(exec, args.background, (review, session) => review.runReview(session, args)),
    }),
    reviewTool({
      name: 'review_report',
      description: "Answer a dry run's tasks by hand. Such a run never passes the gate.",
      parameters: { ...run, results: { type: 'array', items: { type: 'json' }, required: true } },
      execute: (args, exec) => writing(exec, (review, session) => review.reportResults(session, args, args.results)),
    }),
    reviewTool({
      name: 'review_check',
      description: 'Run a bash command as evidence on reviewed code. All but plain reading needs approval.',
      parameters: { ...run, command: requiredText, cwd: text, timeoutMs: { type: 'integer' } },
      execute: (args, exec) =>
        writing(exec, (review, session) => review.runCheck(session, callersShell(ctx, exec), args)),
    }),
    reviewTool({
      name: 'review_respond',
      description: 'Dismiss a finding or waive an unreviewed file, with the reason in `note`. Blockers ask the user.',
      parameters: {
        ...run,
        fingerprint: requiredText,
        disposition: { type: 'string', enum: [...DISMISSALS, 'fixed'], required: true },
        note: requiredText,
      },
      execute: (args, exec) => writing(exec, (review, session) => review.respond(session, args)),
    }),
    reviewTool({
      name: 'review_status',
      description: 'Recent review runs and noise statistics.',
      parameters: { head: text },
      reads: true,
      execute: ({ head }, exec) =>
        reading(exec, (review, { project }) => review.summarize(project.ledger.read(), head)),
    }),
    reviewTool({
      name: 'review_gate',
      description: 'Whether the present code has passed review, and if not, why.',
      parameters: { runId: text, ...target },
      reads: true,
      execute: (args, exec) =>
        reading(exec, async (review, { project, locale }) => (await review.judgeGate(project, args, locale)).report),
    }),
    reviewTool({
      name: 'review_learn',
      description: 'Draft REVIEW.md rules from fixed findings.',
      parameters: {},
      reads: true,
      execute: (_args, exec) => reading(exec, (review, { project }) => review.learn(project.ledger.read())),
    }),
    reviewTool({
      name: 'review_issue',
      description: 'Classify an issue and get a prompt to triage and reproduce it.',
      parameters: { title: requiredText, body: text },
      reads: true,
      execute: async ({ title, body }) => (await loadReview()).triageIssue(title, body),
    }),
    reviewTool({
      name: 'review_eval',
      description: 'Measure the reviewer. `samples` runs the built-in cases; `register` then `run` does your own.',
      parameters: {
        action: {
          type: 'string',
          enum: ['samples', 'register', 'run', 'list', 'prompts', 'record', 'score'],
          required: true,
        },
        entries: {
          type: 'json',
          description: '[{id, sha, base, expected: [{bugId, file, kind, classOfBug, anchor}]}]',
        },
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
