import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, linkSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { summarize } from '../../src/review/index.ts'
import { Ledger } from '../../src/review/ledger/ledger.ts'
import { LedgerEvent } from '../../src/review/ledger/records.ts'
import { textIdOf } from '../../src/review/ledger/texts.ts'
import { temporaryDirectory } from '../support/repository.ts'
import { around, benchWithDefect, createBench } from './support.ts'

// A full disk and a file system without hard links cannot be had in a test, so one call fails as they would.
vi.mock('node:fs', async (original) => {
  const fs = await original()
  return { ...fs, linkSync: vi.fn(fs.linkSync) }
})

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url))
const QUICK = { mode: 'quick' }

test('six writers, killed at random, lose no acknowledged record', async () => {
  const folder = temporaryDirectory()
  const acknowledged = []
  async function writeUntilKilled(name, records) {
    const writer = spawn(process.execPath, [fixture('writer.ts'), folder, name], {
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    onTestFinished(() => writer.kill('SIGKILL'))
    let output = ''
    writer.stdout.on('data', (chunk) => {
      output += chunk
      if (output.split('\n').length > records) writer.kill('SIGKILL')
    })
    expect(await once(writer, 'close')).toEqual([null, 'SIGKILL'])
    acknowledged.push(...output.split('\n').slice(0, -1))
  }
  const lives = fc.sample(fc.array(fc.integer({ min: 5, max: 40 }), { minLength: 3, maxLength: 3 }), {
    seed: 6,
    numRuns: 6,
  })
  await Promise.all(
    lives.map(async (spans, writer) => {
      for (const [life, records] of spans.entries()) await writeUntilKilled(`${writer}.${life}`, records)
    }),
  )

  const { dismissals } = new Ledger(folder).read()
  expect(acknowledged.length).toBeGreaterThanOrEqual(90)
  expect(acknowledged.filter((id) => !dismissals.has(id))).toEqual([])
  expect([...dismissals.values()].map(({ note }) => Number(note))).toEqual([...Array(dismissals.size).keys()])
})

test('a committed ledger of version 1, with every type of record, opens whole', () => {
  const log = join(fixture('ledger-v1'), 'log')
  const types = new Set(readdirSync(log).map((name) => JSON.parse(readFileSync(join(log, name), 'utf8')).type))
  expect(types).toEqual(new Set(LedgerEvent.options.map(({ shape }) => shape.type.value)))

  const state = new Ledger(fixture('ledger-v1')).read()
  expect(summarize(state)).toMatchObject({
    runs: [
      { status: 'complete', round: 1, calls: 4, receipts: 1 },
      { status: 'complete', round: 2 },
      { status: 'cancelled', independent: false },
      { status: 'complete', kind: 'commit' },
    ],
    counts: { open: 0, fixed: 1, wrong: 1 },
  })
  expect(state.tallies.get('default').get('clean')).toEqual({ expected: 0, reported: 1, hits: 0, located: 0 })
})

const rewrite = (edit) => (file) => writeFileSync(file, edit(readFileSync(file, 'utf8')))

test.for([
  ['a gap', rmSync, /00000002.json cannot be used: it is missing/],
  ['a torn record', rewrite((text) => text.slice(0, 40)), /00000002.json cannot be used: .*JSON/],
  ['a later version', rewrite((text) => text.replace('"version":1', '"version":2')), /its version is 2/],
  ['a misplaced record', rewrite((text) => text.replace('"seq":2', '"seq":7')), /calls itself number 7/],
  ['a wrong field', rewrite((text) => text.replace(/"pid":\d+/, '"pid":"x"')), /data.lease.pid/],
])('%s blocks the gate and is kept, until the ledger is moved aside', async ([, damage, reason]) => {
  const bench = benchWithDefect('fine()')
  await bench.run(QUICK)
  const { folder } = await bench.ledger()
  damage(await bench.record(2))
  const files = readdirSync(folder, { recursive: true })

  expect(await bench.gate()).toMatchObject({ ok: false, exitCode: 1, reasons: [expect.stringMatching(reason)] })
  expect(() => new Ledger(folder).append(() => ({ type: 'cases-registered', data: { cases: [] } }))).toThrow(reason)
  await expect(bench.run({ mode: 'deep' })).rejects.toThrow(reason)
  expect(readdirSync(folder, { recursive: true })).toEqual(files)

  renameSync(folder, `${folder}.damaged`)
  expect(await bench.run(QUICK)).toMatchObject({ status: 'complete', calls: 2 })
})

test("dsh-review's ledger is never touched, and grants nothing", async () => {
  const bench = benchWithDefect('fine()', { stateDir: '.dsh-review' })
  const theirs = {
    '.dsh-review/state.json': '{"version":2,"runs":{"r":{"status":"complete"}}}',
    '.dsh-review/write.lock/owner': '1',
  }
  bench.repo.write(theirs)
  expect((await bench.gate({ runId: 'r' })).ok).toBe(false)
  await bench.run(QUICK)
  expect(await bench.gate()).toMatchObject({ ok: true, reviewed: { files: 1 } })
  for (const [path, text] of Object.entries(theirs))
    expect(readFileSync(join(bench.repo.path, path), 'utf8')).toBe(text)
  expect(bench.repo.git('status', '--short', '--untracked-files=all')).not.toContain('ledger')
})

test.for(['..', '.', '/tmp', 'link/state'])('the setting stateDir cannot be %s', async (stateDir) => {
  const bench = createBench(undefined, { stateDir })
  bench.repo.sh('ln -s .. link')
  await expect(bench.run()).rejects.toThrow('stateDir must be')
})

test('copies and drafts go after a week, but for those that an open finding needs', async () => {
  const bench = benchWithDefect('fine()')
  await bench.run(QUICK)
  bench.repo.write({ 'app.js': around('bad() // BUG') })
  await bench.run(QUICK)
  const { folder, texts } = await bench.ledger()
  bench.repo.sh(`cd '${folder}'; touch tmp/draft; touch -t 202001010000 tmp/* texts/*`)

  bench.repo.write({ 'app.js': around('bad() // BUG\nmore()') })
  await bench.run(QUICK)
  const isKept = (text) => texts.get(textIdOf(text)) !== undefined
  expect([around('fine()'), around('bad() // BUG')].map(isKept)).toEqual([false, true])
  expect(readdirSync(join(folder, 'tmp'))).toEqual([])
})

test('a resumed run stores its copies again', async () => {
  const bench = benchWithDefect('fine()')
  bench.twists.find = () => ({ runId: 'guessed' })
  await bench.run(QUICK)
  const { texts } = await bench.ledger()
  rmSync(texts.folder, { recursive: true })
  await bench.run(QUICK)
  expect(texts.get(textIdOf(around('fine()')))).toBe(around('fine()'))
})

test('a new run adds private files, and rewrites none', async () => {
  const bench = benchWithDefect()
  await bench.run(QUICK)
  const { folder } = await bench.ledger()
  const stored = () =>
    ['log', 'texts'].flatMap((part) =>
      readdirSync(join(folder, part)).map((name) => {
        const { ino, mtimeMs, mode } = statSync(join(folder, part, name))
        return { name, ino, mtimeMs, mode: mode & 0o777 }
      }),
    )
  const before = stored()
  bench.repo.write({ 'other.js': 'x' })
  await bench.run(QUICK)
  expect(stored()).toEqual(expect.arrayContaining(before))
  expect(new Set(stored().map(({ mode }) => mode))).toEqual(new Set([0o600]))
})

test('a state folder that cannot be made is named before any call', async () => {
  const bench = benchWithDefect()
  writeFileSync(join(bench.profile, 'review'), '')
  await expect(bench.run()).rejects.toThrow(/Cannot write to the review ledger in .*: part of the path is not a folder/)
  expect([bench.tasks, (await bench.gate()).ok]).toEqual([[], false])
})

test.for([
  ['ENOSPC', 'the disk is full'],
  ['EACCES', 'permission denied'],
  ['EPERM', 'its file system has no hard links'],
])('%s in mid-run says that %s, and the run resumes with what was recorded', async ([code, cause]) => {
  const bench = benchWithDefect()
  onTestFinished(() => vi.mocked(linkSync).mockReset())
  bench.twists.verify = () => {
    vi.mocked(linkSync).mockImplementation(() => {
      throw Object.assign(new Error(code), { code, syscall: 'link' })
    })
  }
  await expect(bench.run(QUICK)).rejects.toThrow(cause)
  expect((await bench.gate()).reasons).toContain('The run is incomplete.')
  expect(readdirSync(join((await bench.ledger()).folder, 'tmp'))).toEqual([])

  vi.mocked(linkSync).mockReset()
  bench.twists = {}
  expect(await bench.run(QUICK)).toMatchObject({ status: 'complete', postable: { length: 1 } })
  expect(bench.tasks.map(({ stage }) => stage)).toEqual(['find', 'find', 'verify', 'verify'])
})

async function deadPid() {
  const child = spawn('true')
  await once(child, 'close')
  return child.pid
}

test.for([
  ['a live process', async () => ({}), 'running'],
  ['a dead process', async () => ({ pid: await deadPid() }), 'complete'],
  ['a live process, past its expiry', async () => ({ expiresAt: '2001-01-01T00:00:00Z' }), 'complete'],
  ['another machine', async () => ({ host: 'elsewhere', pid: await deadPid() }), 'running'],
])('a run leased by %s', async ([, leaseOf, status]) => {
  const bench = benchWithDefect('fine()')
  bench.twists.find = () => ({ runId: 'guessed' })
  const { runId } = await bench.run(QUICK)
  const lease = {
    token: 'other',
    host: hostname(),
    pid: process.ppid,
    expiresAt: '2999-01-01T00:00:00Z',
    ...(await leaseOf()),
  }
  ;(await bench.ledger()).append(() => ({ type: 'run-leased', data: { runId, lease } }))
  bench.twists = {}
  expect((await bench.run(QUICK)).status).toBe(status)
})

test('a ledger carried to another clone, on a detached head, still holds', async () => {
  const bench = createBench(undefined, { stateDir: 'state' })
  bench.repo.sh('git checkout -qb feature')
  bench.repo.commit('work', { 'app.js': around('fine()') })
  await bench.run({ ...QUICK, base: 'main' })
  bench.repo.sh('git clone -q . ../ci; git -C ../ci checkout -q --detach')
  const directory = join(bench.repo.path, '../ci')
  cpSync(join(bench.repo.path, 'state/ledger/log'), join(directory, 'state/ledger/log'), { recursive: true })
  expect((await bench.gate({}, { directory })).ok).toBe(true)
})
