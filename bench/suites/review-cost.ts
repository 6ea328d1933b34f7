// What reviewing real commits costs and how it ends, with default settings and a worker that finds nothing.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { register } from 'tsx/esm/api'
import { recordsOf } from '../../src/repo/git.ts'
import { pinnedAt, readGit } from '../../src/repo/snapshot/checkout.ts'
import type { Project } from '../../src/review/project.ts'
import type { Session } from '../../src/review/session.ts'
import { printTable, type Suite } from '../measure.ts'

// The package does not export the engine, and Node alone cannot run the parser's enums.
register()
const { readSettings } = await import('../../src/config/read-settings.ts')
const { judgeGate, openProject, runReview } = await import('../../src/review/index.ts')

const COMMITS = 60
const CHARACTERS_PER_TOKEN = 4
const LAST_COMMIT = { lastCommit: true }

interface Prompt {
  readonly length: number
  /** Its longest common start with an earlier prompt of the run, which is what a provider's cache can serve. */
  readonly cached: number
  /** Another lens has had the same shard. */
  readonly follows: boolean
}

function sharedLength(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

async function review(project: Project) {
  const { settings } = readSettings()
  const [texts, shards, prompts] = [[] as string[], new Set<string>(), [] as Prompt[]]
  let asked = false
  const session: Session = {
    project,
    settings: settings.review,
    guard: settings,
    locale: 'en',
    signal: new AbortController().signal,
    progress() {},
    confirm: async () => void (asked = true),
    async worker({ persona, prompt }) {
      const echo = JSON.parse(prompt.slice(prompt.lastIndexOf('\n'))) as { taskId: string }
      const [text, shard] = [persona + prompt, echo.taskId.split('-').at(-1)!]
      const cached = Math.max(0, ...texts.map((earlier) => sharedLength(text, earlier)))
      prompts.push({ length: text.length, cached, follows: shards.has(shard) })
      texts.push(text)
      shards.add(shard)
      return { ...echo, findings: [], risk: { tier: 'low', reasons: [], extraHuman: false } }
    },
  }
  const { mode } = await runReview(session, LAST_COMMIT)
  return { mode, asked, prompts, report: (await judgeGate(project, LAST_COMMIT)).report }
}

type Outcome = Awaited<ReturnType<typeof review>>

/** Each commit gets a ledger of its own, so that none is served from the answers about another. */
async function reviewHistory(directory: string, profiles: string): Promise<Outcome[]> {
  const open = () => openProject(directory, { stateDir: '@profile', profile: mkdtempSync(join(profiles, 'profile-')) })
  const { checkout } = await open()
  const commits = recordsOf(await readGit(checkout, ['rev-list', '--no-merges', `-${COMMITS}`, 'HEAD']), '\n')
  const outcomes: Outcome[] = []
  for (const commit of commits) {
    try {
      const outcome = await review({ ...(await open()), checkout: pinnedAt(checkout, commit, commit) })
      const { ok, open: findings, unreviewed } = outcome.report
      const causes = [
        ...findings.map(({ kind, file }) => `${kind} ${file}`),
        ...unreviewed.map(({ reason, path }) => `${reason} ${path}`),
      ]
      if (!ok) console.error(`${commit.slice(0, 8)} is blocked: ${causes.slice(0, 3).join(', ')}`)
      outcomes.push(outcome)
    } catch (error) {
      console.error(`${commit.slice(0, 8)} is left out: ${(error as Error).message.split('\n')[0]}`)
    }
  }
  return outcomes
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0)
const percent = (share: number): string => `${Math.floor(share * 100)}%`

function quantiles(numbers: readonly number[], shares: readonly number[], show: (number: number) => string): string {
  const sorted = numbers.toSorted((a, b) => a - b)
  return shares.map((share) => show(sorted[Math.round(share * (sorted.length - 1))] ?? 0)).join(' / ')
}

function rowOf(Repository: string, outcomes: readonly Outcome[]) {
  const count = (holds: (outcome: Outcome) => boolean) => outcomes.filter(holds).length
  const prompts = outcomes.flatMap((outcome) => outcome.prompts)
  const lengthOf = (some: readonly Prompt[]) => sum(some.map(({ length }) => length))
  const shares = prompts.filter(({ follows }) => follows).map(({ cached, length }) => cached / length)
  const calls = outcomes.map((outcome) => outcome.prompts.length)
  const tokens = outcomes.map((outcome) => lengthOf(outcome.prompts) / CHARACTERS_PER_TOKEN)
  return {
    Repository,
    Commits: outcomes.length,
    Deep: count(({ mode }) => mode === 'deep'),
    'Asked first': count(({ asked }) => asked),
    Blocked: count(({ report }) => !report.ok),
    'With no way out': count(({ report }) => !report.ok && report.next.length === 0),
    'Calls: median / p90 / max': quantiles(calls, [0.5, 0.9, 1], String),
    'Prompt tokens': quantiles(tokens, [0.5, 0.9, 1], (number) => `${Math.round(number / 1000)}k`),
    'Cacheable, later lenses: least / median': quantiles(shares, [0, 0.5], percent),
    'Cacheable, all': percent(sum(prompts.map(({ cached }) => cached)) / lengthOf(prompts)),
  }
}

export const run: Suite = async ({ repositories = process.cwd() }) => {
  const profiles = mkdtempSync(join(tmpdir(), 'gitkeel-bench-'))
  try {
    const histories = new Map<string, Outcome[]>()
    for (const path of repositories.split(',')) histories.set(basename(path), await reviewHistory(path, profiles))
    if (histories.size > 1) histories.set('All', [...histories.values()].flat())
    const rows = [...histories].map(([name, outcomes]) => rowOf(name, outcomes))
    printTable(`Review: the last ${COMMITS} commits, at ${CHARACTERS_PER_TOKEN} characters a token`, rows)
  } finally {
    rmSync(profiles, { recursive: true, force: true })
  }
}
