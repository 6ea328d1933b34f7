import { z } from 'zod'
import type { GitHubCall } from '../call.ts'
import type { InputOf } from '../inputs.ts'
import { author, comment } from './comment.ts'

// The query of `gh issue view` is not valid on GitHub's published schema, so this one is our own.
const FIELDS = `number title body state url author { login }
  labels(first: 100) { nodes { name } }
  comments(last: 100) { totalCount nodes { author { login } body url } }`

const issue = z
  .object({
    number: z.number(),
    title: z.string(),
    body: z.string(),
    state: z.string(),
    url: z.string(),
    author,
    labels: z.object({ nodes: z.array(z.object({ name: z.string() })) }),
    comments: z.object({ totalCount: z.number(), nodes: z.array(comment) }),
  })
  .transform(({ labels, comments, ...fields }) => ({
    ...fields,
    labels: labels.nodes.map((label) => label.name),
    comments: comments.nodes,
    omittedComments: comments.totalCount - comments.nodes.length,
  }))

export const viewIssue = ({ number }: InputOf<'gh_issue_view'>, { remote }: GitHubCall) =>
  remote.select(z.object({ issue }), `issue(number: ${number}) { ${FIELDS} }`)
