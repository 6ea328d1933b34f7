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
const described = (schema: object, description: string) => ({ ...schema, description })

const reading = { cwd: string }
const changing = { cwd: string, idempotencyKey: string }

export const catalogue: Readonly<Record<ToolName, Entry>> = {
  gh_pr_list: {
    description: 'List GitHub pull requests. In every gh_ tool, cwd is a checkout inside the workspace.',
    properties: {
      state: oneOf('open', 'closed', 'merged', 'all'),
      limit: described(integer, '1-50, default 20'),
      ...reading,
    },
    reads: true,
  },
  gh_pr_view: {
    description: 'Read a pull request.',
    properties: {
      number: integer,
      comments: described(boolean, 'Add reviews and comments'),
      threads: described(boolean, 'Add unresolved review threads'),
      ...reading,
    },
    required: ['number'],
    reads: true,
  },
  gh_pr_checks: {
    description: "Read a pull request's CI checks.",
    properties: {
      number: described(integer, 'Default: the current branch'),
      logs: described(boolean, "Add the failing part of failed jobs' logs"),
      waitSeconds: described(integer, 'Wait for checks to finish, up to 3600'),
      ...reading,
    },
    reads: true,
  },
  gh_pr_create: {
    description: 'Open a pull request for the current branch; push it first. Asks the user.',
    properties: { title: string, body: string, base: string, draft: boolean, ...changing },
    required: ['title', 'body'],
  },
  gh_pr_update: {
    description: 'Edit, close or reopen a pull request; draft: false marks it ready. Asks the user.',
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
    description: 'Comment on a pull request, or answer and/or resolve a review thread. Asks the user.',
    properties: {
      number: integer,
      body: string,
      thread: described(string, 'Id from gh_pr_view'),
      resolve: boolean,
      ...changing,
    },
    required: ['number'],
  },
  gh_pr_merge: {
    description: 'Merge a pull request, or list all that blocks it. Asks the user.',
    properties: {
      number: integer,
      method: oneOf('squash', 'merge', 'rebase'),
      deleteBranch: described(boolean, 'On GitHub only; default true'),
      allowNoChecks: boolean,
      ...changing,
    },
    required: ['number'],
  },
  gh_issue_view: {
    description: 'Read a GitHub issue and its comments.',
    properties: { number: integer, ...reading },
    required: ['number'],
    reads: true,
  },
  gh_issue_create: {
    description: 'Open a GitHub issue. Asks the user.',
    properties: { title: string, body: string, labels: { type: 'array', items: string }, ...changing },
    required: ['title'],
  },
}
