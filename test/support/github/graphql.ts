// Answers GraphQL from the fake's state. Every query runs on GitHub's published schema, so a wrong field fails.
import { readFileSync } from 'node:fs'
import { buildClientSchema, graphql } from 'graphql'
import {
  type FakeCheck,
  type FakeComment,
  type FakeIssue,
  type FakePull,
  type FakeRepository,
  type FakeThread,
  HOST,
  WEB,
} from './state.ts'

// The package's entry would build the schema a second time. Queries are still validated; only the schema is trusted.
const published = readFileSync(new URL('schema.json', import.meta.resolve('@octokit/graphql-schema')), 'utf8')
const schema = buildClientSchema(JSON.parse(published), { assumeValid: true })
const DATE = '2026-01-01T00:00:00Z'

interface Page {
  first?: number
  last?: number
  after?: string
}

interface PullFilter extends Page {
  states?: string[]
  headRefName?: string
  baseRefName?: string
}

type TextField = 'title' | 'body' | 'baseRefName' | 'headRefName' | 'mergeMethod' | 'expectedHeadOid'
type IdField = 'subjectId' | 'threadId' | 'pullRequestId' | 'pullRequestReviewThreadId'

/** The fields of all the mutations together; the schema has already checked that each has its own. */
interface Mutation {
  input: Record<TextField | IdField, string> & { draft?: boolean; labelIds?: string[] }
}

const user = (login: string) => ({ __typename: 'User', id: `U_${login}`, login, name: login })

const connection =
  <Item>(items: Item[], toNode: (item: Item) => unknown) =>
  ({ first, last, after }: Page) => {
    if ((first ?? last ?? 0) > 100) throw new Error('Requesting more than 100 records exceeds the limit.')
    const start = last === undefined ? Number(after ?? 0) : Math.max(0, items.length - last)
    const end = Math.min(items.length, start + (first ?? last ?? 0))
    const pageInfo = { hasNextPage: end < items.length, endCursor: String(end) }
    return { totalCount: items.length, nodes: items.slice(start, end).map(toNode), pageInfo }
  }

const remark = { authorAssociation: 'MEMBER', createdAt: DATE, includesCreatedEdit: false, reactionGroups: [] }

const commentNode = ({ author, body, url }: FakeComment) => ({
  ...remark,
  id: url,
  author: user(author),
  body,
  url,
  isMinimized: false,
  viewerDidAuthor: author === 'me',
})

const threadNode = (thread: FakeThread) => ({ ...thread, comments: connection(thread.comments, commentNode) })

const labelNode = (name: string) => ({ id: `L_${name}`, name, color: 'ffffff' })

const checkNode = (check: FakeCheck) =>
  check.state
    ? { __typename: 'StatusContext', context: check.name, state: check.state, createdAt: DATE, isRequired: false }
    : {
        ...check,
        __typename: 'CheckRun',
        isRequired: false,
        detailsUrl: check.workflow ? `${WEB}/actions/runs/1/job/${check.id}` : `http://ci.localhost/job/${check.id}`,
        checkSuite: { workflowRun: check.workflow ? { event: 'push', workflow: { name: check.workflow } } : null },
      }

const issueNode = (issue: FakeIssue) => ({
  ...issue,
  __typename: 'Issue',
  id: `N_${issue.number}`,
  url: `${WEB}/issues/${issue.number}`,
  author: user(issue.author),
  labels: connection(issue.labels, labelNode),
  comments: connection(issue.comments, commentNode),
})

function pullNode(state: FakeRepository, pull: FakePull) {
  const checks = state.checksOf(pull)
  const statusCheckRollup = checks.length > 0 ? { contexts: connection(checks, checkNode) } : null
  return {
    ...issueNode(pull),
    __typename: 'PullRequest',
    url: `${WEB}/pull/${pull.number}`,
    repository: () => repositoryNode(state),
    headRefName: pull.head,
    headRefOid: state.headOf(pull),
    baseRefName: pull.base,
    headRepositoryOwner: user(pull.headOwner),
    isCrossRepository: pull.headOwner !== 'o' || pull.headRepository !== undefined,
    changedFiles: pull.files.length,
    additions: 2 * pull.files.length,
    deletions: pull.files.length,
    files: connection(pull.files, (path) => ({ path, additions: 2, deletions: 1, changeType: 'MODIFIED' })),
    isInMergeQueue: pull.queued,
    isMergeQueueEnabled: state.mergeQueue,
    mergeCommit: pull.merged && { oid: pull.merged.commit },
    commits: connection([state.headOf(pull)], (oid) => ({ commit: { oid, statusCheckRollup } })),
    reviewThreads: connection(pull.threads, threadNode),
    reviews: connection(pull.reviews, ({ author, state: verdict, body = '' }) => ({
      ...commentNode({ author, body, url: `${WEB}/pull/${pull.number}#review` }),
      state: verdict,
    })),
  }
}

function found<Item>(item: Item | undefined, what: string): Item {
  if (item === undefined) throw new Error(`Could not resolve to ${what}.`)
  return item
}

function repositoryNode(state: FakeRepository): object {
  const numbered = (number: number) => (item: FakeIssue) => item.number === number
  const pull = (number: number) =>
    pullNode(state, found(state.pulls.find(numbered(number)), `a PullRequest with the number of ${number}`))
  return {
    id: 'R_1',
    databaseId: 1,
    name: 'r',
    owner: user('o'),
    nameWithOwner: 'o/r',
    url: WEB,
    sshUrl: `git@${HOST}:o/r.git`,
    isPrivate: false,
    ...state.settings,
    hasWikiEnabled: false,
    defaultBranchRef: { name: 'main' },
    squashMergeAllowed: state.mergeMethods.includes('squash'),
    mergeCommitAllowed: state.mergeMethods.includes('merge'),
    rebaseMergeAllowed: state.mergeMethods.includes('rebase'),
    labels: connection(state.labels, labelNode),
    label: ({ name }: { name: string }) => (state.labels.includes(name) ? labelNode(name) : null),
    pullRequest: ({ number }: { number: number }) => pull(number),
    issue: ({ number }: { number: number }) =>
      issueNode(found(state.issues.find(numbered(number)), `an Issue with the number of ${number}`)),
    pullRequests: ({ states, headRefName, baseRefName, ...page }: PullFilter) => {
      const matches = state.pulls
        .filter((item) => states?.includes(item.state) ?? true)
        .filter((item) => (headRefName ?? item.head) === item.head && (baseRefName ?? item.base) === item.base)
      return connection(matches.toReversed(), (item) => pullNode(state, item))(page)
    },
  }
}

function rootOf(state: FakeRepository) {
  const withId = <Item extends FakeIssue>(items: Item[], id: string) =>
    found(
      items.find((item) => `N_${item.number}` === id),
      `a node with the global id of '${id}'`,
    )
  const thread = (id: string) =>
    found(
      state.pulls.flatMap((pull) => pull.threads).find((item) => item.id === id),
      `a node with the global id of '${id}'`,
    )
  const pinned = ({ pullRequestId, expectedHeadOid }: Mutation['input']) => {
    const pull = withId(state.pulls, pullRequestId)
    if (expectedHeadOid && expectedHeadOid !== state.headOf(pull)) {
      throw new Error('Head branch was modified. Review and try the merge again.')
    }
    return pull
  }
  return {
    viewer: user('me'),
    repository: ({ owner, name }: { owner: string; name: string }) =>
      found(`${owner}/${name}` === 'o/r' ? repositoryNode(state) : undefined, `a Repository named ${owner}/${name}`),
    node: ({ id }: { id: string }) => pullNode(state, withId(state.pulls, id)),

    createPullRequest: ({ input: { title, body, baseRefName: base, headRefName, draft = false } }: Mutation) => {
      if (!state.tipOf(headRefName)) throw new Error("Head sha can't be blank, Head ref must be a branch")
      const [head, headOwner = 'o'] = headRefName.split(':').toReversed()
      return { pullRequest: pullNode(state, state.addPull({ title, body, base, head, headOwner, isDraft: draft })) }
    },
    createIssue: ({ input: { title, body = '', labelIds } }: Mutation) => {
      const labels = (labelIds ?? []).map((id) => id.slice('L_'.length))
      return { issue: issueNode(state.addIssue({ title, body, labels })) }
    },
    addComment: ({ input }: Mutation) => {
      const subject = withId([...state.pulls, ...state.issues], input.subjectId)
      return { commentEdge: { node: commentNode(state.addComment(subject, input.body)) } }
    },
    addPullRequestReviewThreadReply: ({ input }: Mutation) => ({
      comment: commentNode(state.addComment(thread(input.pullRequestReviewThreadId), input.body)),
    }),
    resolveReviewThread: ({ input }: Mutation) => ({
      thread: threadNode(Object.assign(thread(input.threadId), { isResolved: true })),
    }),
    markPullRequestReadyForReview: ({ input }: Mutation) => ({
      pullRequest: pullNode(state, Object.assign(withId(state.pulls, input.pullRequestId), { isDraft: false })),
    }),
    convertPullRequestToDraft: ({ input }: Mutation) => ({
      pullRequest: pullNode(state, Object.assign(withId(state.pulls, input.pullRequestId), { isDraft: true })),
    }),
    mergePullRequest: ({ input }: Mutation) => {
      const pull = pinned(input)
      if (state.stacks.flat().includes(pull.number)) throw new Error('This pull request is part of a stack.')
      state.merge(pull, input.mergeMethod)
      return {}
    },
    enablePullRequestAutoMerge: ({ input }: Mutation) => {
      pinned(input).queued = true
      return {}
    },
  }
}

export const answerGraphql = (state: FakeRepository, body: { query: string; variables?: Record<string, unknown> }) =>
  graphql({ schema, rootValue: rootOf(state), source: body.query, variableValues: body.variables })
