// The review's own work, through the real host: no worker is timed, since a model's time would drown it.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'
import { startHost, type Host, type Session } from '../../test/support/host.ts'
import { duration, printTable, race, times, type Suite } from '../measure.ts'

const ROUNDS = 9
const LINES = 200
const RECORDS = 10_000

const inCheckout = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url))

async function call(session: Session, tool: string): Promise<void> {
  const result = await session.call({ tool, args: {} })
  if (result.isError) throw new Error(`${tool} failed: ${result.error.message}`)
}

/** A repository in which each of `count` files has three edited lines. */
async function changedRepository(host: Host, count: number): Promise<string> {
  const cwd = join(host.dir, `change-${count}`)
  const writeAll = (isEdited: (line: number) => boolean) => {
    for (let file = 0; file < count; file++) {
      const lineAt = (line: number) =>
        `export const value${line} = compute(${file}, ${isEdited(line) ? -line : line})\n`
      writeFileSync(join(cwd, `module-${file}.ts`), Array.from({ length: LINES }, (_, line) => lineAt(line)).join(''))
    }
  }
  mkdirSync(cwd)
  writeAll(() => false)
  const git = execa({ cwd })
  await git`git init`
  await git`git add .`
  await git`git -c user.name=Bench -c user.email=bench@example.com -c gc.auto=0 commit --quiet --message=start`
  writeAll((line) => line % 70 === 30)
  return cwd
}

async function timePlans(host: Host): Promise<void> {
  const smallest = await host.openSession(await changedRepository(host, 1))
  const rows = []
  for (const files of [100, 1000, 10_000]) {
    const cwd = await changedRepository(host, files)
    const session = await host.openSession(cwd)
    const best = await race(
      {
        git: () => execa('git', ['diff', 'HEAD'], { cwd, encoding: 'buffer' }),
        start: () => call(smallest, 'review_diff'),
        plan: () => call(session, 'review_diff'),
      },
      files > 1000 ? 3 : ROUNDS,
    )
    rows.push({
      'Changed files': files,
      'git diff': duration(best.git),
      review_diff: duration(best.plan),
      'Fixed start (one file)': duration(best.start),
      'Rest, over git diff': times((best.plan - best.start) / best.git),
    })
  }
  printTable('Review: snapshot and plan', rows)
}

/** Repeats the tests' ledger, with new ids each time, until it has `RECORDS` records. */
function writeLedger(log: string): void {
  const fixture = inCheckout('test/review/fixtures/ledger-v1/log')
  const records = readdirSync(fixture).map((name) => readFileSync(join(fixture, name), 'utf8'))
  mkdirSync(log, { recursive: true })
  for (let index = 0; index < RECORDS; index++) {
    const copy = Math.floor(index / records.length)
    const text = records[index % records.length]!.replace(/"(runId|since|fingerprint)":"/g, `$&${copy}-`)
    const seq = index + 1
    writeFileSync(join(log, `${String(seq).padStart(8, '0')}.json`), text.replace(/"seq":\d+/, `"seq":${seq}`))
  }
}

async function timeLedger(host: Host): Promise<void> {
  const COLD_ROUNDS = 3
  const log = join(host.repo, 'state-0/ledger/log')
  writeLedger(log)
  // Otherwise the gate would read the ledgers as a change to review.
  writeFileSync(join(host.repo, '.git/info/exclude'), 'state-*\n')
  for (let copy = 1; copy < COLD_ROUNDS; copy++)
    cpSync(log, join(host.repo, `state-${copy}/ledger/log`), { recursive: true })

  let unread = 0
  const gate = (stateDir: string) =>
    execa('node', [inCheckout('dist/lib/dsh-review-gate.js'), '--ai-only', '--state-dir', stateDir], {
      cwd: host.repo,
      reject: false,
    })
  const best = await race(
    {
      'Reading and parsing the files, and no more': () =>
        readdirSync(log).map((name) => JSON.parse(readFileSync(join(log, name), 'utf8'))),
      'review_status, first call': async () => {
        await host.configure({ review: { stateDir: `state-${unread++}` } })
        await call(host, 'review_status')
      },
      'review_status, later calls': () => call(host, 'review_status'),
      'review_gate, which checks every record': () => call(host, 'review_gate'),
      'dsh-review-gate': () => gate('state-0'),
      'dsh-review-gate, with no ledger': () => gate('none'),
    },
    COLD_ROUNDS,
  )
  const floor = best['Reading and parsing the files, and no more']
  const rows = Object.entries(best).map(([Call, ms]) => ({ Call, Time: duration(ms), Ratio: times(ms / floor) }))
  printTable(`Review: a ledger of ${RECORDS.toLocaleString('en')} records`, rows)
}

export const run: Suite = async () => {
  const host = await startHost()
  try {
    await timePlans(host)
    await timeLedger(host)
  } finally {
    await host.close()
  }
}
