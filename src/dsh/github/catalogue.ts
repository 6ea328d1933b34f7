// What the model is told about each tool. Every word costs tokens on every turn; src/github checks the arguments.
import type { ToolName } from '../../github/tools.ts'

interface Entry {
  readonly description: string
  readonly properties: Readonly<Record<string, object>>
  readonly required?: readonly string[]
  /** It changes nothing, so it may run beside other calls. */
  readonly reads?: true
}

const string = { type: 'string' }
const integer = { type: 'integer' }
const boolean = { type: 'boolean' }
const oneOf = (...values: string[]) => ({ ...string, enum: values })

const reading = { cwd: string }
const changing = { cwd: string, idempotencyKey: string }

export const catalogue: Readonly<Record<ToolName, Entry>> = {
  gh_pr_list: {
    description: 'List GitHub PRs. gh_ tools ask the user before any change.',
    properties: { state: oneOf('open', 'closed', 'merged', 'all'), limit: integer, ...reading },
    reads: true,
  },
  gh_pr_view: {
    description: 'Read a PR; threads adds open review threads.',
    properties: { number: integer, comments: boolean, threads: boolean, ...reading },
    required: ['number'],
    reads: true,
  },
  gh_pr_checks: {
    description: "CI checks of a PR, by default this branch's; logs adds why they failed.",
    properties: { number: integer, logs: boolean, waitSeconds: integer, ...reading },
    reads: true,
  },
  gh_pr_create: {
    description: 'Open a PR for this branch, once pushed.',
    properties: { title: string, body: string, base: string, draft: boolean, ...changing },
    required: ['title', 'body'],
  },
  gh_pr_update: {
    description: 'Edit a PR.',
    properties: {
      number: integer,
      title: string,
      body: string,
      base: string,
      state: oneOf('open', 'closed'),
      draft: boolean,
      ...changing,
    },
    required: ['number'],
  },
  gh_pr_comment: {
    description: 'Comment on a PR, or answer or resolve a thread by id.',
    properties: { number: integer, body: string, thread: string, resolve: boolean, ...changing },
    required: ['number'],
  },
  gh_pr_merge: {
    description: 'Merge a PR; by default deletes its remote branch.',
    properties: {
      number: integer,
      method: oneOf('squash', 'merge', 'rebase'),
      deleteBranch: boolean,
      allowNoChecks: boolean,
      ...changing,
    },
    required: ['number'],
  },
  gh_issue_view: {
    description: 'Read an issue.',
    properties: { number: integer, ...reading },
    required: ['number'],
    reads: true,
  },
  gh_issue_create: {
    description: 'Open an issue.',
    properties: { title: string, body: string, labels: { type: 'array', items: string }, ...changing },
    required: ['title'],
  },
}
