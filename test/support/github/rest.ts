// The REST endpoints that the product reads and writes.
import { type FakeIssue, type FakePull, type FakeRepository, HOST, WEB } from './state.ts'

export interface FakeRequest {
  readonly method: string
  readonly url: URL
  /** `POST /graphql`, `GET /repos/o/r/pulls/1` */
  readonly line: string
  /** The body as it was sent. */
  readonly text: string
  readonly isMutation: boolean
}

export interface FakeReply {
  readonly status?: number
  readonly headers?: Record<string, string>
  readonly json?: unknown
  /** Sent as it is, in place of `json`. */
  readonly text?: string | Iterable<string>
}

/** Matched against a request's `line`; the handler gets the pattern's groups. No reply means 404. */
export type Route = [RegExp, (request: FakeRequest, ...groups: string[]) => FakeReply | undefined]

/** One page of a list, with the `Link` header that `gh api --paginate` follows. */
function paged({ url }: FakeRequest, items: unknown[], wrap = (page: unknown[]): unknown => page): FakeReply {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30))
  const page = Number(url.searchParams.get('page') ?? 1)
  const next = new URL(url)
  next.searchParams.set('page', String(page + 1))
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : undefined
  return { headers, json: wrap(items.slice((page - 1) * size, page * size)) }
}

const MERGE_ID = '630b9d5e-0000-4000-8000-2d5f9a8c1e42'

export function restRoutes(state: FakeRepository): Route[] {
  const onPull = (method: string, path: string, answer: (pull: FakePull, request: FakeRequest) => FakeReply): Route => [
    new RegExp(`^${method} /repos/o/r/${path.replace('N', '(\\d+)')}$`),
    (request, number) => {
      const pull = state.pulls.find((item) => item.number === Number(number))
      return pull && answer(pull, request)
    },
  ]
  const onIssue = (
    method: string,
    path: string,
    answer: (issue: FakeIssue, request: FakeRequest) => FakeReply,
  ): Route => [
    new RegExp(`^${method} /repos/o/r/issues/(\\d+)${path}$`),
    (request, number) => {
      const issue = [...state.pulls, ...state.issues].find((item) => item.number === Number(number))
      return issue && answer(issue, request)
    },
  ]
  const stackOf = (pull: FakePull) => state.stacks.findIndex((stack) => stack.includes(pull.number)) + 1
  let mergeInBackground: () => object
  const pullJson = (pull: FakePull) => ({
    number: pull.number,
    html_url: `${WEB}/pull/${pull.number}`,
    state: pull.state === 'OPEN' ? 'open' : 'closed',
    draft: pull.isDraft,
    user: { login: pull.author, type: 'User' },
    head: { ref: pull.head, sha: state.headOf(pull) },
    base: { ref: pull.base, sha: state.tipOf(pull.base) },
    changed_files: pull.files.length,
    stack: stackOf(pull) > 0 ? { number: stackOf(pull) } : null,
  })

  return [
    [
      /^POST \/repos\/o\/r\/pulls$/,
      ({ text }) => {
        const { title, body, base, head: source, head_repo: headRepository, draft: isDraft } = JSON.parse(text)
        const field = Object.entries({ base, head: source }).find(([, branch]) => !state.tipOf(branch))?.[0]
        const errors = [{ resource: 'PullRequest', field, code: 'invalid' }]
        if (field) return { status: 422, json: { message: 'Validation Failed', errors } }
        const [head, headOwner = 'o'] = source.split(':').toReversed()
        return {
          status: 201,
          json: pullJson(state.addPull({ title, body, base, head, headOwner, headRepository, isDraft })),
        }
      },
    ],
    onPull('GET', 'pulls/N', (pull) => ({ json: pullJson(pull) })),
    onPull('PATCH', 'pulls/N', (pull, { text }) => {
      const { state: next = pull.state, ...fields } = JSON.parse(text)
      return { json: pullJson(Object.assign(pull, fields, { state: next.toUpperCase() })) }
    }),
    onPull('GET', 'pulls/N/files', (pull, request) =>
      paged(
        request,
        pull.files.map((filename) => ({ filename, status: 'modified' })),
      ),
    ),
    onPull('GET', 'pulls/N/reviews', (pull, request) =>
      paged(
        request,
        pull.reviews.map((review, index) => ({
          id: index + 1,
          user: { login: review.author, type: review.bot ? 'Bot' : 'User' },
          state: review.state,
          commit_id: review.commit ?? state.headOf(pull),
          submitted_at: new Date(Date.UTC(2026, 0, 1, 0, index)).toISOString(),
        })),
      ),
    ),
    onPull('PUT', 'pulls/N/merge-async', (pull, { text }) => {
      const { sha, merge_method: method } = JSON.parse(text)
      const failed = (message: string) => ({ status: 'failed', details: { message } })
      mergeInBackground = () => {
        if (sha !== state.headOf(pull)) return failed('The head has moved.')
        if (state.mergeQueue && method) return failed('Custom merge params are not supported with a merge queue.')
        if (state.mergeQueue) pull.queued = true
        else state.merge(pull, method.toUpperCase())
        return { status: pull.queued ? 'enqueued' : 'merged', details: { message: 'Done.' } }
      }
      return { status: 202, json: { status: 'pending', details: { message: 'Accepted.', uuid: MERGE_ID } } }
    }),
    onPull('GET', `pulls/N/merge-async/${MERGE_ID}`, () => ({ json: mergeInBackground() })),
    [
      /^GET \/repos\/o\/r\/stacks\/(\d+)$/,
      (_request, number) => {
        const pulls = state.pulls.filter((pull) => stackOf(pull) === Number(number))
        return { json: { pull_requests: pulls.map(pullJson) } }
      },
    ],
    [/^GET \/repos\/o\/r\/rules\/branches\/(.+)$/, (request, name) => paged(request, state.rules.get(name) ?? [])],
    [
      /^GET \/repos\/o\/r\/labels$/,
      (request) =>
        paged(
          request,
          state.labels.map((name) => ({ name })),
        ),
    ],
    [
      /^GET \/repos\/o\/r\/compare\/(\w+)\.\.\.(\w+)$/,
      (_request, base, head) => ({ json: { ahead_by: Number(base !== head) } }),
    ],
    [
      /^GET \/repos\/o\/r\/actions\/runs\/1$/,
      () => {
        const running = [...state.checks.values()].flat().some((check) => check.status !== 'COMPLETED')
        return { json: { status: running ? 'in_progress' : 'completed' } }
      },
    ],
    [
      /^POST \/repos\/o\/r\/actions\/runs\/1\/rerun-failed-jobs$/,
      () => {
        for (const pull of state.pulls) {
          for (const { name, conclusion } of state.checksOf(pull)) {
            if (conclusion === 'FAILURE') state.addCheck(pull, { name, status: 'QUEUED' })
          }
        }
        return { status: 201, text: '' }
      },
    ],
    onIssue('GET', '', ({ title, locked = false }) => ({ json: { title, locked } })),
    onIssue('POST', '/comments', (issue, { text }) => ({
      status: 201,
      json: { html_url: state.addComment(issue, JSON.parse(text).body).url },
    })),
    onIssue('GET', '/comments', (issue, request) =>
      paged(
        request,
        issue.comments.map(({ body, url }) => ({ body, html_url: url })),
      ),
    ),
    [
      /^GET \/repos\/o\/r\/issues$/,
      (request) =>
        paged(
          request,
          state.issues.map(({ body, number }) => ({ body: body || null, html_url: `${WEB}/issues/${number}` })),
        ),
    ],
    [
      /^GET \/repos\/o\/r\/commits\/(\w+)\/check-runs$/,
      (request, commit) => {
        const runs = (state.checks.get(commit) ?? []).map((check) => ({
          id: check.id,
          name: check.name,
          head_sha: commit,
          status: check.status.toLowerCase(),
          conclusion: check.conclusion?.toLowerCase() ?? null,
          started_at: check.startedAt,
          app: { slug: check.app },
        }))
        return paged(request, runs, (page) => ({ total_count: runs.length, check_runs: page }))
      },
    ],
    [
      /^GET \/repos\/([^/]+)\/([^/]+)\/branches\/(.+)$/,
      (_request, owner, repository, name) => {
        const tip = state.tipOf(`${owner}/${repository}` === 'o/r' ? name : `${owner}:${name}`)
        return tip
          ? { json: { name, commit: { sha: tip }, protected: state.protectedBranches.includes(name) } }
          : undefined
      },
    ],
    [
      /^DELETE \/repos\/o\/r\/git\/refs\/heads\/(.+)$/,
      (_request, name) => {
        state.deleteBranch(name)
        return { status: 204, text: '' }
      },
    ],
    // GitHub keeps logs on another host, and redirects to it.
    [
      /^GET \/repos\/o\/r\/actions\/jobs\/(\d+)\/logs$/,
      (_request, id) => ({ status: 302, headers: { location: `http://logs.${HOST}/logs/${id}` }, text: '' }),
    ],
    [
      /^GET \/logs\/(\d+)$/,
      (_request, id) => {
        const log = [...state.checks.values()].flat().find((check) => check.id === Number(id))?.log
        return log === undefined ? undefined : { text: typeof log === 'string' ? log : log() }
      },
    ],
  ]
}
