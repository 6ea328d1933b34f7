// What the fake knows, as plain objects that a test may read and change at any time.
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'

export const HOST = 'github.localhost'
export const WEB = `http://${HOST}/o/r`

export interface FakeComment {
  author: string
  body: string
  url: string
}

export interface FakeThread {
  id: string
  path: string
  line: number | null
  isResolved: boolean
  isOutdated: boolean
  comments: FakeComment[]
}

export interface FakeCheck {
  id: number
  name: string
  workflow: string
  status: string
  conclusion: string | null
  startedAt: string | null
  completedAt: string | null
  /** The app's slug. */
  app: string
  /** Makes this a commit status with that state, not a check run. */
  state?: string
  /** The job's log; a function yields one too large to hold. */
  log?: string | (() => Iterable<string>)
}

export interface FakeIssue {
  number: number
  title: string
  body: string
  state: string
  author: string
  labels: string[]
  comments: FakeComment[]
  locked?: boolean
}

export interface FakePull extends FakeIssue {
  head: string
  base: string
  /** Another owner than `o` makes the head a fork's branch, kept in `branches` as `OWNER:BRANCH`. */
  headOwner: string
  /** `OWNER/NAME`, where the request named the head's repository. */
  headRepository?: string
  isDraft: boolean
  mergeable: string
  mergeStateStatus: string
  reviewDecision: string | null
  queued: boolean
  merged?: { head: string; commit: string; method: string }
  threads: FakeThread[]
  reviews: { author: string; state: string; body?: string; commit?: string; bot?: boolean }[]
  files: string[]
}

const sha = (seed: string): string => createHash('sha1').update(seed).digest('hex')

/** The repository `o/r`. */
export class FakeRepository {
  pulls: FakePull[] = []
  issues: FakeIssue[] = []
  labels = ['bug', 'docs']
  branches = new Map([['main', sha('main')]])
  protectedBranches: string[] = []
  /** By commit. */
  checks = new Map<string, FakeCheck[]>()
  mergeMethods = ['squash', 'merge', 'rebase']
  mergeQueue = false
  /** The rules of the rulesets, by branch, as the REST API gives them. */
  rules = new Map<string, object[]>()
  /** The numbers of each stack's pull requests, the lowest first. */
  stacks: number[][] = []
  settings = { isArchived: false, hasIssuesEnabled: true, viewerPermission: 'WRITE' }
  /** A bare repository whose branches stand before those in `branches`, so that a real push moves a head. */
  bare?: string
  private serial = 0

  tipOf(branch: string): string | undefined {
    const ref = this.bare && join(this.bare, 'refs/heads', branch)
    return ref && existsSync(ref) ? readFileSync(ref, 'utf8').trim() : this.branches.get(branch)
  }

  headOf(pull: FakePull): string {
    return pull.merged?.head ?? this.tipOf(branchOf(pull))!
  }

  /** Moves a branch to a new made-up commit, which has no checks yet. */
  push(branch: string): string {
    this.branches.set(branch, sha(`commit ${++this.serial}`))
    return this.branches.get(branch)!
  }

  merge(pull: FakePull, method: string): void {
    pull.merged = { head: this.headOf(pull), commit: sha(`merge ${pull.number}`), method }
    pull.state = 'MERGED'
  }

  deleteBranch(branch: string): void {
    this.branches.delete(branch)
    if (this.bare) rmSync(join(this.bare, 'refs/heads', branch), { force: true })
  }

  addIssue(fields: Partial<FakeIssue> = {}): FakeIssue {
    const issue = { ...this.nextIssue(), ...fields }
    this.issues.push(issue)
    return issue
  }

  /** An open, mergeable pull request with no checks. */
  addPull(fields: Partial<FakePull> = {}): FakePull {
    const pull: FakePull = {
      ...this.nextIssue(),
      head: 'feature',
      base: 'main',
      headOwner: 'o',
      isDraft: false,
      mergeable: 'MERGEABLE',
      mergeStateStatus: 'CLEAN',
      reviewDecision: null,
      queued: false,
      threads: [],
      reviews: [],
      files: [],
      ...fields,
    }
    if (!this.tipOf(branchOf(pull))) this.push(branchOf(pull))
    this.pulls.push(pull)
    return pull
  }

  /** A successful run on the present head, which began after every run added before it had ended. */
  addCheck(pull: FakePull, fields: Partial<FakeCheck> = {}): FakeCheck {
    const id = ++this.serial
    const at = (second: number) => new Date(Date.UTC(2026, 0, 1, 0, id, second)).toISOString()
    const running = fields.status !== undefined && fields.status !== 'COMPLETED'
    const check = {
      id,
      name: 'test',
      workflow: 'CI',
      app: 'github-actions',
      status: 'COMPLETED',
      conclusion: running ? null : 'SUCCESS',
      startedAt: at(0),
      completedAt: running ? null : at(30),
      ...fields,
    }
    this.checks.set(this.headOf(pull), [...this.checksOf(pull), check])
    return check
  }

  checksOf(pull: FakePull): FakeCheck[] {
    return this.checks.get(this.headOf(pull)) ?? []
  }

  addThread(pull: FakePull, body: string, fields: Partial<FakeThread> = {}): FakeThread {
    const place = { path: 'src/a.ts', line: 3, isResolved: false, isOutdated: false }
    const thread = { id: `PRRT_${++this.serial}`, ...place, comments: [], ...fields }
    this.addComment(thread, body, 'reviewer')
    pull.threads.push(thread)
    return thread
  }

  addComment(on: { comments: FakeComment[] }, body: string, author = 'me'): FakeComment {
    const comment = { author, body, url: `${WEB}/comments/${++this.serial}` }
    on.comments.push(comment)
    return comment
  }

  private nextIssue(): FakeIssue {
    const number = this.pulls.length + this.issues.length + 1
    return { number, title: 'feat: add a thing', body: 'Why.', state: 'OPEN', author: 'me', labels: [], comments: [] }
  }
}

const branchOf = ({ head, headOwner }: FakePull) => (headOwner === 'o' ? head : `${headOwner}:${head}`)
