import { z } from 'zod'
import { Gh } from './gh.ts'

export interface RepositoryName {
  readonly host: string
  readonly owner: string
  readonly name: string
}

/** Keeps a branch's slashes, and escapes the `#`, `%` and `{owner}` that a URL or gh would interpret. */
export const branchPath = (branch: string): string => branch.split('/').map(encodeURIComponent).join('/')

/** One repository on GitHub. Each call names it, so gh never guesses from the checkout. */
export class Remote {
  readonly gh: Gh
  readonly repository: RepositoryName

  constructor(gh: Gh, repository: RepositoryName) {
    this.gh = gh
    this.repository = repository
  }

  /** `HOST/OWNER/NAME` */
  get fullName(): string {
    const { host, owner, name } = this.repository
    return `${host}/${owner}/${name}`
  }

  /** For the calls that GitHub is slow to answer: 300 s where others get 180. */
  get patient(): Remote {
    const timeoutMs = Math.round((this.gh.timeoutMs * 5) / 3)
    return new Remote(new Gh({ ...this.gh.options, timeoutMs }), this.repository)
  }

  /** Runs a command such as `pr comment`, with `input` on its stdin. */
  async run(args: readonly string[], input?: string): Promise<string> {
    return (await this.gh.text([...args, `--repo=${this.fullName}`], input)).trim()
  }

  /** Runs a command such as `pr view`, asking for just the fields that the schema has. */
  view<Schema extends z.ZodObject>(schema: Schema, args: readonly string[]): Promise<z.output<Schema>> {
    return this.gh.json(schema, [...args, `--repo=${this.fullName}`, jsonFlag(schema)])
  }

  /** With no number, the current branch's pull request, which gh finds only when it is given no `--repo`. */
  viewPull<Schema extends z.ZodObject>(schema: Schema, number: number | undefined): Promise<z.output<Schema>> {
    if (number === undefined) return this.gh.json(schema, ['pr', 'view', jsonFlag(schema)])
    return this.view(schema, ['pr', 'view', String(number)])
  }

  list<Schema extends z.ZodObject>(schema: Schema, args: readonly string[]): Promise<z.output<Schema>[]> {
    return this.gh.json(z.array(schema), [...args, `--repo=${this.fullName}`, jsonFlag(schema)])
  }

  /** The arguments of a REST call; `path` is relative to the repository, as in `pulls/7`. */
  endpoint(path: string): string[] {
    const { host, owner, name } = this.repository
    return ['api', `--hostname=${host}`, `repos/${owner}/${name}/${path}`]
  }

  get<T>(schema: z.ZodType<T>, path: string): Promise<T> {
    return this.gh.json(schema, this.endpoint(path))
  }

  /** The items of every page, in one process. `items` is a jq filter that finds them in a page. */
  getAll<T>(item: z.ZodType<T>, path: string, items = '.[]'): Promise<T[]> {
    return this.gh.jsonLines(item, [...this.endpoint(path), '--paginate', `--jq=${items}`])
  }

  send<T>(schema: z.ZodType<T>, method: 'POST' | 'PATCH' | 'PUT', path: string, fields: object): Promise<T> {
    return this.gh.json(schema, [...this.endpoint(path), `--method=${method}`, '--input=-'], JSON.stringify(fields))
  }

  /** Posts a new item, such as a comment, and returns its URL. */
  async create(path: string, fields: object): Promise<string> {
    return (await this.send(z.object({ html_url: z.string() }), 'POST', path, fields)).html_url
  }

  /** For a request that has no body, and a reply that may have none. */
  async act(method: 'POST' | 'DELETE', path: string): Promise<void> {
    await this.gh.text([...this.endpoint(path), `--method=${method}`])
  }

  async graphql<T>(data: z.ZodType<T>, query: string, variables: object): Promise<T> {
    const args = ['api', `--hostname=${this.repository.host}`, 'graphql', '--input=-']
    return (await this.gh.json(z.object({ data }), args, JSON.stringify({ query, variables }))).data as T
  }

  /** Selects fields of the repository. */
  async select<T>(fields: z.ZodType<T>, selection: string): Promise<T> {
    const { owner, name } = this.repository
    const query = `query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${selection} } }`
    return (await this.graphql(z.object({ repository: fields }), query, { owner, name })).repository as T
  }

  /**
   * Reads every page of one connection of a pull request, in one process. The connection
   * takes `after: $endCursor` and selects `pageInfo { hasNextPage endCursor }`.
   */
  pullRequestPages<T>(page: z.ZodType<T>, number: number, selection: string): Promise<T[]> {
    const { host, owner, name } = this.repository
    const query = `query($owner: String!, $name: String!, $number: Int!, $endCursor: String) {
      repository(owner: $owner, name: $name) { pullRequest(number: $number) { ${selection} } }
    }`
    return this.gh.jsonLines(page, [
      'api',
      `--hostname=${host}`,
      'graphql',
      '--paginate',
      '--jq=.data.repository.pullRequest',
      `--raw-field=query=${query}`,
      `--raw-field=owner=${owner}`,
      `--raw-field=name=${name}`,
      `--field=number=${number}`,
    ])
  }
}

export const jsonFlag = (schema: z.ZodObject): string => `--json=${Object.keys(schema.shape).join(',')}`
