// The review's tools for an agent. The engine is heavy, so they get it from their host, which loads it at the first call.
import { z } from 'zod'
import { toolsWith, type Tool } from '../tools/tool.ts'
import type { Shell } from './evidence/check.ts'
import type * as Engine from './index.ts'
import { DEPTHS, DISMISSALS } from './scales.ts'
import type { Session } from './session.ts'

type Work = (engine: typeof Engine, session: Session) => object | Promise<object>

/** What a host provides for one call. */
export interface ReviewHost {
  run(work: Work): Promise<object>
  /** For work that starts workers. In the background it resolves at once, to a note on how to follow it. */
  watch(work: Work, background: boolean | undefined): Promise<object>
  shell(): Shell
}

const tool = toolsWith<ReviewHost>()

const text = z.string().optional()
const flag = z.boolean().optional()
const mode = z.enum(DEPTHS).optional()
const background = flag.describe('return a job id at once')

const target = {
  base: text.describe('the commits since this ref; the default is the branch with its uncommitted edits'),
  uncommitted: flag.describe('only the uncommitted edits, or with base those too'),
  staged: flag,
  includeUntracked: flag,
  paths: z.array(z.string()).optional(),
  mode,
}

const run = { runId: text.describe("the default is the branch's latest"), targetId: text }

const EvalRequest = z.strictObject({
  action: z.enum(['samples', 'register', 'run', 'list', 'prompts', 'record', 'score']),
  entries: z.unknown().optional().describe('the cases to register'),
  caseId: text,
  runId: text,
  cohort: text.describe('names a model, to compare two'),
  mode,
  background,
})
export type EvalRequest = z.infer<typeof EvalRequest>

// Every request to the model repeats each description and `listed`, so they hold only what the usual call needs.
export const reviewTools: readonly Tool<ReviewHost, z.ZodObject, object>[] = [
  tool({
    name: 'review_diff',
    description: 'Preview review_run',
    input: z.strictObject(target),
    listed: [],
    readOnly: true,
    run: (request, host) => host.run((engine, session) => engine.previewReview(session, request)),
  }),
  tool({
    name: 'review_run',
    description: 'Review this branch and its edits; fix, rerun. help:true shows all args of any review_ tool',
    input: z.strictObject({
      ...target,
      runId: text.describe('resume this run'),
      dryRun: flag.describe('return the prompts, to answer with review_report'),
      abandon: flag.describe('cancel runId'),
      background,
    }),
    listed: ['base'],
    readOnly: false,
    run: (request, host) =>
      host.watch(
        async (engine, session) => engine.runReview(session, await engine.withFixesOnDisk(session, request)),
        request.background,
      ),
  }),
  tool({
    name: 'review_report',
    description: 'Answer a dryRun',
    input: z.strictObject({ ...run, results: z.array(z.unknown()).describe("the reply to each task's prompt") }),
    listed: [],
    readOnly: false,
    run: (report, host) => host.run((engine, session) => engine.reportResults(session, report, report.results)),
  }),
  tool({
    name: 'review_check',
    description: 'Run evidence',
    input: z.strictObject({ ...run, command: z.string().describe('bash'), cwd: text, timeoutMs: z.int().optional() }),
    listed: ['command'],
    readOnly: false,
    run: (request, host) => host.run((engine, session) => engine.runCheck(session, host.shell(), request)),
  }),
  tool({
    name: 'review_respond',
    description: 'Dismiss a finding',
    input: z.strictObject({
      ...run,
      fingerprint: z.string().describe('of a finding, or of an unreviewed file'),
      disposition: z.enum([...DISMISSALS, 'fixed']),
      note: z.string().describe('why, in 20 characters or more'),
    }),
    listed: ['fingerprint', 'disposition', 'note'],
    readOnly: false,
    run: (response, host) => host.run((engine, session) => engine.respond(session, response)),
  }),
  tool({
    name: 'review_status',
    description: 'Past runs',
    input: z.strictObject({ head: text.describe('only runs of this commit') }),
    listed: [],
    readOnly: true,
    run: ({ head }, host) => host.run((engine, { project }) => engine.summarize(project.ledger.read(), head)),
  }),
  tool({
    name: 'review_gate',
    description: 'Did review pass?',
    input: z.strictObject({ runId: text, ...target }),
    listed: [],
    readOnly: true,
    run: (request, host) =>
      host.run(async (engine, { project, locale }) => (await engine.judgeGate(project, request, locale)).report),
  }),
  tool({
    name: 'review_learn',
    description: 'Draft REVIEW.md',
    input: z.strictObject({}),
    listed: [],
    readOnly: true,
    run: (_, host) => host.run((engine, { project }) => engine.learn(project.ledger.read())),
  }),
  tool({
    name: 'review_issue',
    description: 'Triage an issue',
    input: z.strictObject({ title: z.string(), body: text }),
    listed: [],
    readOnly: true,
    run: async ({ title, body }) => (await import('./issue.ts')).triageIssue(title, body),
  }),
  tool({
    name: 'review_eval',
    description: 'Score the reviewer',
    input: EvalRequest,
    listed: [],
    readOnly: false,
    run: (request, host) => host.watch((engine, session) => engine.evaluate(session, request), request.background),
  }),
]
