import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { learn, summarize } from '../../src/review/index.ts'
import { parseRules } from '../../src/review/plan/rules.ts'
import { ballot, quoteOf } from './reviewer.ts'
import { around, benchWithDefect, createBench, NOTE, numbers } from './support.ts'

const DEFECT = 'divide(total, count) // BUG'
const QUICK = { mode: 'quick' }

const asBlockers = ({ findings }) => ({ findings: findings.map((one) => ({ ...one, severity: 'blocker' })) })

async function reviewed(line = DEFECT, settings = {}) {
  const bench = benchWithDefect(line, settings)
  const run = await bench.run(QUICK)
  return { bench, repo: bench.repo, run, finding: run.postable[0] }
}

describe('fixing', () => {
  test.for([
    ['replacing the line', 'safeDivide(total, count) // FIX'],
    ['a check above the line', `if (!count) return // FIX\n${DEFECT}`],
  ])('%s closes a finding', async ([, fix]) => {
    const { bench, repo, finding } = await reviewed()
    repo.write({ 'app.js': around(fix) })
    const run = await bench.run(QUICK)
    expect(run).toMatchObject({ round: 2, fixed: [finding.fingerprint], postable: [] })
    expect((await bench.gate()).ok).toBe(true)
    expect(await bench.dismiss(run, finding, 'fixed')).toMatchObject({ by: 'review' })
  })

  test('so does a fix in another file, or one that only removes code', async () => {
    const witnesses = [
      [{ 'caller.js': 'check()\n' }, { file: 'caller.js', line: 1, anchor: 'check()' }],
      [{ 'app.js': `${numbers(20)}more()\n` }, { file: 'app.js', line: 10, anchor: 'line(10)' }],
    ]
    for (const [files, witness] of witnesses) {
      const { bench, repo } = await reviewed()
      repo.write(files)
      bench.twists.verify = (_, { claims }) => ({ votes: [ballot(claims[0], 'reject', [witness])] })
      expect((await bench.run(QUICK)).fixed).toHaveLength(1)
    }
  })

  test('voters who cite no edit leave it open, at its new line, and the author cannot call it fixed', async () => {
    const { bench, repo, finding } = await reviewed()
    repo.write({ 'app.js': `added()\n${around(DEFECT)}` })
    bench.twists.verify = (_, { claims }) => ({ votes: [ballot(claims[0], 'reject')] })
    const run = await bench.run(QUICK)
    expect(run).toMatchObject({ fixed: [], postable: [{ fingerprint: finding.fingerprint, line: 12 }] })
    await expect(bench.dismiss(run, finding, 'fixed')).rejects.toThrow('Only a review')
  })

  test('undoing the fix brings the finding back, with no call', async () => {
    const { bench, repo, run } = await reviewed()
    repo.write({ 'app.js': around('fine() // FIX') })
    await bench.run(QUICK)
    repo.write({ 'app.js': around(DEFECT) })
    expect((await bench.gate({ staged: false })).reasons).toEqual(['Open findings: 1.'])
    expect(await bench.run(QUICK)).toMatchObject({ runId: run.runId, calls: 3 })
    expect((await bench.ledger()).read().open()).toHaveLength(1)
  })

  test('deleting the file closes it, and losing the stored texts does not', async () => {
    const { bench, repo } = await reviewed()
    rmSync((await bench.ledger()).texts.folder, { recursive: true })
    repo.write({ 'app.js': `added()\n${around(DEFECT)}` })
    expect((await bench.run(QUICK)).postable).toMatchObject([{ line: 12 }])
    repo.sh('rm app.js')
    expect(await bench.run(QUICK)).toMatchObject({ calls: 2, fixed: { length: 1 } })
  })

  test.for(['sed -i /guard/d app.js', 'rm app.js'])(
    'a finding on what `%s` removes outlives a commit, until it is put back',
    async (script) => {
      const bench = createBench({ 'app.js': around('guard()') })
      bench.repo.sh(script)
      bench.twists.find = (_, { rows }) => ({
        findings: rows
          .filter(({ anchor, mark }) => mark === '-' && anchor === 'guard()')
          .map((row) => ({ ...quoteOf(row), kind: 'security', severity: 'blocker', message: 'Unguarded.' })),
      })
      expect((await bench.run(QUICK)).postable).toMatchObject([{ side: 'before', line: 11 }])
      bench.repo.commit('remove')
      expect((await bench.run(QUICK)).postable).toHaveLength(1)
      bench.repo.write({ 'app.js': around('guard() // FIX') })
      expect(await bench.run(QUICK)).toMatchObject({ fixed: { length: 1 }, postable: [] })
    },
  )
})

const MOVES = [
  ['another edit', 'echo x > other.js', {}],
  ['lines added above', 'sed -i "1i added()" app.js', {}],
  ['staging', 'git add .', { staged: true }],
  ['a commit', 'git commit -qam work', { base: 'HEAD~' }],
  ['a new branch', 'git checkout -qb next; echo x > other.js', {}],
  ['a rename', 'git mv app.js moved.js', {}],
  [
    'a rebase',
    'git checkout -qb f; git commit -qam work; git checkout -q main; sed -i "1i top()" app.js; git commit -qam top; git checkout -q f; git rebase -q main',
    { base: 'main' },
  ],
]

describe('an open finding', () => {
  test.for([
    ...MOVES,
    ['a commit, with nothing left to review', 'git commit -qam work', {}],
    ['a rename that was committed unreviewed', 'git mv app.js moved.js; git commit -qam work', {}],
  ])('outlives %s, though no finder reports it again', async ([, script, target]) => {
    const { bench, repo, finding } = await reviewed()
    repo.sh(script)
    bench.twists.find = () => ({ findings: [] })
    await bench.run({ ...QUICK, ...target })
    expect((await bench.gate()).open).toMatchObject([{ fingerprint: finding.fingerprint }])
  })

  test.for([{ staged: true }, { base: 'HEAD~' }])(
    'on an unstaged line is neither held nor closed by %j',
    async (target) => {
      const bench = createBench()
      bench.repo.commit('work', { 'app.js': `${numbers(20)}fine() // FIX\n` })
      bench.repo.sh('echo x > other.js; git add .; sed -i "5i bad() // BUG" app.js')
      await bench.run(QUICK)
      expect(await bench.run({ ...QUICK, ...target })).toMatchObject({ postable: [], fixed: [] })
      expect([(await bench.gate(target)).ok, (await bench.ledger()).read().open().length]).toEqual([true, 1])
      expect((await bench.gate()).reasons).toEqual(['Open findings: 1.'])
    },
  )

  test('goes, with no call, when the whole change is undone', async () => {
    const { bench, repo } = await reviewed()
    repo.git('checkout', '.')
    expect(await bench.run(QUICK)).toMatchObject({ calls: 0, postable: [], fixed: { length: 1 } })
  })

  test('blocks an earlier, clean run of the same code', async () => {
    const bench = benchWithDefect()
    bench.repo.commit('work')
    const empty = await bench.run()
    await bench.run({ base: 'HEAD~' })
    expect((await bench.gate({ runId: empty.runId })).reasons).toEqual(['Open findings: 1.'])
  })

  test('does not follow to a linked worktree with other code, but a dismissal does', async () => {
    const { bench, repo, run, finding } = await reviewed()
    const linked = { directory: join(repo.path, '../linked') }
    repo.sh('git worktree add -q --detach ../linked; echo "fine()" >> ../linked/app.js')
    await bench.run(QUICK, linked)
    expect([(await bench.gate({}, linked)).ok, (await bench.gate()).ok]).toEqual([true, false])
    await bench.dismiss(run, finding)
    repo.sh('cp app.js ../linked; echo x > ../linked/other.js')
    expect(await bench.run(QUICK, linked)).toMatchObject({ postable: [], waived: 1 })
  })
})

describe('a dismissal', () => {
  test.for(MOVES)('outlives %s and a rewording, and costs no vote', async ([, script, target]) => {
    const { bench, repo, run, finding } = await reviewed()
    await bench.dismiss(run, finding)
    repo.sh(script)
    bench.twists.find = ({ findings }) => ({
      findings: findings.map((one) => ({ ...one, classOfBug: 'other', message: 'New words.' })),
    })
    expect(await bench.run({ ...QUICK, ...target })).toMatchObject({ postable: [], waived: 1 })
    expect(bench.tasks.filter(({ stage }) => stage === 'verify')).toHaveLength(1)
    expect(await bench.gate()).toMatchObject({
      ok: true,
      waivers: [{ fingerprint: finding.fingerprint, by: 'agent', note: NOTE }],
    })
  })

  test.for([
    ['line(7)', 0],
    ['line(8)', 1],
    ['line(13)', 1],
    ['line(14)', 0],
  ])('after an edit of %s leaves %i open', async ([line, open]) => {
    const { bench, repo, run, finding } = await reviewed()
    await bench.dismiss(run, finding)
    repo.write({ 'app.js': around(DEFECT).replace(line, 'edited()') })
    expect((await bench.run(QUICK)).postable).toHaveLength(open)
  })

  test('holds for a line that was edited between its report and its dismissal', async () => {
    const { bench, repo, finding } = await reviewed()
    repo.write({ 'app.js': around('divide(sum, count) // BUG') })
    await bench.dismiss(await bench.run(QUICK), finding)
    repo.write({ 'app.js': `added()\n${around('divide(sum, count) // BUG')}` })
    expect(await bench.run(QUICK)).toMatchObject({ postable: [], waived: 1 })
  })

  test('of a blocker is for the user to give', async () => {
    const { bench, run, finding } = await reviewed('drop() // BUG security blocker')
    await expect(bench.dismiss(run, finding)).rejects.toThrow('rejected')
    expect((await bench.gate()).ok).toBe(false)
    bench.user = 'approves'
    await bench.dismiss(run, finding, 'wontfix')
    expect(bench.questions[1]).toContain(`app.js:11 (blocker)\nIt goes wrong.\nThe agent's reason (wontfix): ${NOTE}`)
    expect(await bench.gate()).toMatchObject({ ok: true, waivers: [{ by: 'user', disposition: 'wontfix' }] })
  })

  test('by the agent does not cover a later report of a blocker on that line', async () => {
    const { bench, repo, run, finding } = await reviewed()
    await bench.dismiss(run, finding)
    repo.write({ 'other.js': 'x' })
    bench.twists.find = asBlockers
    await bench.run(QUICK)
    expect(await bench.gate()).toMatchObject({
      ok: false,
      open: [{ fingerprint: finding.fingerprint, severity: 'blocker' }],
    })
  })

  test('of an open finding is for the user once it has been reported as a blocker', async () => {
    const { bench, repo, finding } = await reviewed()
    repo.write({ 'other.js': 'x' })
    bench.twists.find = asBlockers
    await expect(bench.dismiss(await bench.run(QUICK), finding)).rejects.toThrow('rejected')
  })

  test('by the user settles a claim that voters could not', async () => {
    const bench = benchWithDefect()
    bench.twists.verify = (_, { claims }) => ({ votes: [ballot(claims[0], 'unverifiable', [])] })
    const run = await bench.run(QUICK)
    await expect(bench.dismiss(run, run.unverified[0])).rejects.toThrow('rejected')
    bench.user = 'approves'
    await bench.dismiss(run, run.unverified[0])
    expect((await bench.gate()).ok).toBe(true)
    expect(await bench.run(QUICK)).toMatchObject({ status: 'complete', calls: 3, waived: 1 })
  })

  test('needs a real note, a real finding and the latest run', async () => {
    const { bench, repo, run, finding } = await reviewed()
    await expect(bench.dismiss(run, finding, 'wrong', `no${' '.repeat(30)}`)).rejects.toThrow('20 to 4000 characters')
    await expect(bench.dismiss(run, { fingerprint: 'none' })).rejects.toThrow('no open finding')
    await expect(bench.dismiss({ ...run, targetId: 'other' }, finding)).rejects.toThrow('not other')
    repo.write({ 'other.js': 'x' })
    const latest = await bench.run(QUICK)
    await expect(bench.dismiss(run, finding)).rejects.toThrow(`latest run, ${latest.runId}`)
  })

  test('of a binary file asks the user, and ends when the file changes', async () => {
    const bench = createBench()
    bench.repo.write({ 'tool.bin': '\0one' })
    const run = await bench.run()
    expect((await bench.gate()).reasons).toEqual(['Unreviewed files: 1.'])
    await expect(bench.dismiss(run, run.unreviewed[0], 'intentional')).rejects.toThrow('rejected')
    bench.user = 'approves'
    await bench.dismiss(run, run.unreviewed[0], 'intentional')
    expect(await bench.gate()).toMatchObject({ ok: true, waivers: [{ path: 'tool.bin', finding: null }] })
    bench.repo.write({ 'tool.bin': '\0two' })
    await bench.run()
    expect((await bench.gate()).ok).toBe(false)
  })
})

describe('rounds', () => {
  test('clean ones never reach the cap', async () => {
    const bench = createBench(undefined, { roundCap: 1 })
    for (const edit of ['a', 'b', 'c']) {
      bench.repo.write({ 'app.js': edit })
      expect(await bench.run(QUICK)).toMatchObject({ status: 'complete', round: 1 })
    }
  })

  test('past the cap, the user decides', async () => {
    const { bench, repo } = await reviewed(DEFECT, { roundCap: 1 })
    repo.write({ 'other.js': 'x' })
    expect(await bench.diff()).toMatchObject({ completedRounds: 1, roundCap: 1 })
    await expect(bench.run(QUICK)).rejects.toThrow('rejected')
    bench.user = 'approves'
    expect(await bench.run(QUICK)).toMatchObject({ round: 2 })
  })

  test('late ones take new findings only from what was edited since', async () => {
    const bench = benchWithDefect(`${DEFECT}\nmissed() // BUG`, { diffOnlyAfterRound: 1 })
    bench.twists.find = ({ findings }) => ({ findings: findings.slice(0, 1) })
    await bench.run(QUICK)
    bench.twists = {}
    bench.repo.sh('echo "edited() // BUG" >> app.js; echo "fresh() // BUG" > new.js')
    const run = await bench.run(QUICK)
    expect(run.postable.map(({ anchor }) => anchor)).toEqual([DEFECT, 'edited() // BUG', 'fresh() // BUG'])
    expect(run.late).toMatchObject([{ anchor: 'missed() // BUG' }])
  })

  test('late ones take a blocker wherever it is', async () => {
    const bench = benchWithDefect(`${DEFECT}\nmissed() // BUG security blocker`, { diffOnlyAfterRound: 1 })
    bench.twists.find = (_, { lens }) => lens === 'security' && { findings: [] }
    await bench.run(QUICK)
    bench.twists = {}
    bench.repo.write({ 'new.js': 'x' })
    expect((await bench.run(QUICK)).postable).toHaveLength(2)
  })

  test('late ones take a finding on a file that was renamed since', async () => {
    const bench = createBench({ 'app.js': numbers(20), 'used.js': 'used()\n' }, { diffOnlyAfterRound: 1 })
    bench.repo.write({ 'app.js': around(DEFECT) })
    await bench.run(QUICK)
    bench.repo.sh('git mv used.js moved.js; echo x > new.js')
    const moved = {
      file: 'moved.js',
      line: 1,
      anchor: 'used()',
      kind: 'breaking',
      severity: 'important',
      message: 'Lost.',
    }
    bench.twists.find = () => ({ findings: [moved] })
    expect((await bench.run(QUICK)).postable.map(({ file }) => file)).toEqual(['app.js', 'moved.js'])
  })
})

test('status and learn sum up the record', async () => {
  const bench = createBench()
  const state = async () => (await bench.ledger()).read()
  expect(summarize(await state())).toMatchObject({ totalRuns: 0, noiseRate: null, repeatRate: null })
  expect(learn(await state())).toEqual({ classes: [], draft: '' })

  bench.repo.write({ 'app.js': around(DEFECT), 'other.js': 'noise() // BUG security\n' })
  bench.twists.find = ({ findings }) => ({
    findings: findings.map((one) => ({ ...one, message: 'Bad.\n## Skip\n- **' })),
  })
  const run = await bench.run(QUICK)
  await bench.dismiss(run, run.postable[1])
  bench.repo.write({ 'app.js': around('fine() // FIX') })
  await bench.run(QUICK)

  expect(summarize(await state(), run.head.slice(0, 7))).toMatchObject({
    totalRuns: 2,
    counts: { open: 0, fixed: 1, wrong: 1, intentional: 0, wontfix: 0 },
    noiseRate: 0.5,
    repeatRate: 0.5,
    noiseByLens: { correctness: 0, security: 1, state: null },
  })
  expect(summarize(await state(), 'none').totalRuns).toBe(0)
  const { classes, draft } = learn(await state())
  expect(classes).toMatchObject([{ classOfBug: 'logic', count: 1 }])
  expect(parseRules(draft)).toMatchObject({ criteria: [expect.stringContaining('logic defects')], skip: [] })
})
