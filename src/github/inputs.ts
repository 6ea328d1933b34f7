// The arguments of each tool. Hosts load this at start, so it imports nothing but zod.
import { z } from 'zod'

export const MERGE_METHODS = ['squash', 'merge', 'rebase'] as const

/** GitHub's own limit. A comment or an issue shares it with the marker that identifies it. */
const MAX_BODY_LENGTH = 65_536
const MARKER_LENGTH = '\n\n<!-- gitkeel: -->'.length + 24

const number = z.int32().positive()
const ofBranch = number.optional().describe("the default is this branch's")
const flag = z.boolean().default(false)

/** Text that travels as an argument, and is one line of the question. */
const line = z
  .string()
  .regex(/^\P{Cc}*$/u, 'must be one line, with no control characters')
  .trim()
  .min(1)
  .max(256)
const body = z.string().max(MAX_BODY_LENGTH)
const markedBody = z.string().max(MAX_BODY_LENGTH - MARKER_LENGTH)

const cwd = z
  .string()
  .regex(/^[^\0]*$/)
  .optional()
const idempotencyKey = z.string().min(1).max(256).optional()

// An unknown argument is an error: a `repo` that was ignored would send the call to the wrong place.
const reading = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject({ ...shape, cwd })
const changing = <Shape extends z.ZodRawShape>(shape: Shape) => reading({ ...shape, idempotencyKey })

export const PULL_FIELDS = ['title', 'body', 'base', 'state', 'draft'] as const

export const inputs = {
  gh_pr_list: reading({
    state: z.enum(['open', 'closed', 'merged', 'all']).default('open'),
    limit: z.int().min(1).max(50).default(20),
  }),
  gh_pr_view: reading({
    number: ofBranch,
    url: z.url().optional().describe('in place of number'),
    comments: flag,
    threads: flag.describe('the unresolved review threads'),
  }),
  gh_pr_checks: reading({
    number: ofBranch,
    logs: flag.describe('why they failed'),
    waitSeconds: z.int().min(0).max(3600).default(0),
  }),
  gh_pr_rerun: changing({ number: ofBranch }),
  gh_pr_create: changing({ title: line, body, base: line.optional(), draft: flag }),
  gh_pr_update: changing({
    number,
    title: line.optional(),
    body: body.optional(),
    base: line.optional(),
    state: z.enum(['open', 'closed']).optional(),
    draft: z.boolean().optional(),
  }).refine(
    (request) => PULL_FIELDS.some((field) => field in request),
    `give at least one of ${PULL_FIELDS.join(', ')}`,
  ),
  gh_pr_comment: changing({
    number: number.describe('of a pull request or an issue'),
    body: markedBody.regex(/\S/, 'must not be blank').optional(),
    thread: line.optional().describe('the id of a review thread to answer'),
    resolve: flag,
  })
    .refine(({ thread, resolve }) => thread || !resolve, { path: ['thread'], error: 'is required with resolve' })
    .refine(({ body, resolve }) => body !== undefined || resolve, { path: ['body'], error: 'is required' }),
  gh_pr_merge: changing({
    number,
    method: z.enum(MERGE_METHODS).optional(),
    deleteBranch: z.boolean().default(true).describe('on GitHub; the default is true'),
    allowNoChecks: flag,
    allowFailedChecks: z.boolean().optional().describe('those that GitHub does not require'),
  }),
  gh_issue_view: reading({ number }),
  gh_issue_create: changing({ title: line, body: markedBody.default(''), labels: z.array(line).max(50).default([]) }),
}

export type GitHubToolName = keyof typeof inputs

export type InputOf<Name extends GitHubToolName> = z.output<(typeof inputs)[Name]>
