// The REST endpoints that the product reads and writes.
import { type FakePull, type FakeRepository, HOST, WEB } from './state.ts'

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

export function restRoutes(state: FakeRepository): Route[] {
  const onPull = (method: string, path: string, answer: (pull: FakePull, request: FakeRequest) => FakeReply): Route => [
    new RegExp(`^${method} /repos/o/r/${path.replace('N', '(\\d+)')}$`),
    (request, number) => {
      const pull = state.pulls.find((item) => item.number === Number(number))
      return pull && answer(pull, request)
    },
  ]
  const pullJson = (pull: FakePull) => ({
    number: pull.number,
    html_url: `${WEB}/pull/${pull.number}`,
    state: pull.state === 'OPEN' ? 'open' : 'closed',
    draft: pull.isDraft,
    user: { login: pull.author, type: 'User' },
    head: { ref: pull.head, sha: state.headOf(pull) },
    base: { ref: pull.base, sha: state.tipOf(pull.base) },
    changed_files: pull.files.length,
  })

  return [
    [
      /^POST \/repos\/o\/r\/pulls$/,
      ({ text }) => {
        const { title, body, base, head: source, draft: isDraft } = JSON.parse(text)
        const field = Object.entries({ base, head: source }).find(([, branch]) => !state.tipOf(branch))?.[0]
        const errors = [{ resource: 'PullRequest', field, code: 'invalid' }]
        if (field) return { status: 422, json: { message: 'Validation Failed', errors } }
        const [head, headOwner = 'o'] = source.split(':').toReversed()
        return { status: 201, json: pullJson(state.addPull({ title, body, base, head, headOwner, isDraft })) }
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
    onPull('GET', 'issues/N/comments', (pull, request) =>
      paged(
        request,
        pull.comments.map(({ body, url }) => ({ body, html_url: url })),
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
      /^GET \/repos\/([^/]+)\/r\/branches\/(.+)$/,
      (_request, owner, name) => {
        const tip = state.tipOf(owner === 'o' ? name : `${owner}:${name}`)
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
