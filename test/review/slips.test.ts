// A model's ordinary slips. None may let a real blocker through the gate.
import { describe, expect, test } from 'vitest'
import { ballot, honestReply, quoteOf, taskOf } from './reviewer.ts'
import { around, benchWithDefect, createBench } from './support.ts'

const QUICK = { mode: 'quick' }
const LINE = '\tif count, ok := sizes[name]; ok && count > limit {'
const BEFORE =
  'func Check(name string) string {\n\tif name == "" {\n\t\treturn ""\n\t}\n\tguard(name)\n\treturn label(name)\n}\n'
const AFTER = BEFORE.replace('\tguard(name)\n', `${LINE}\n\t\treturn ""\n\t}\n`)

const BLOCKER = {
  file: 'src/check.go',
  line: 5,
  anchor: LINE,
  kind: 'correctness',
  severity: 'blocker',
  message: 'Off by one.',
}
const NIT = { ...BLOCKER, severity: 'nit', message: 'A small thing.' }

/** A finder that reports the blocker with `slip`, beside a nit that is quoted well. */
async function reviewWith(slip, envelope = {}) {
  const bench = createBench({ 'src/check.go': BEFORE })
  bench.repo.write({ 'src/check.go': AFTER })
  bench.twists.find = (_, { lens }) =>
    lens === 'correctness' && { findings: [{ ...BLOCKER, ...slip }, NIT], ...envelope }
  return { bench, run: await bench.run(QUICK), gate: await bench.gate() }
}

test.for([
  ['the mark of the diff', { anchor: `+${LINE}` }],
  ['the mark and the number', { anchor: `+5 | ${LINE}` }],
  ["the read tool's number", { anchor: `5: ${LINE}` }],
  ["grep's prefix, and a wrong line", { anchor: `src/check.go:5: ${LINE}`, line: 50 }],
  ['backticks', { anchor: `\`${LINE.trim()}\`` }],
  ['a code block', { anchor: `\`\`\`go\n${LINE}\n\`\`\`` }],
  ['two lines', { anchor: `${LINE}\n\t\treturn ""` }],
  ['part of the line', { anchor: 'count > limit' }],
  ['part of the line, and a wrong line', { anchor: 'ok && count > limit...', line: 1 }],
  ['no final brace', { anchor: LINE.slice(0, -2) }],
  ['a repeated line, off by one', { anchor: 'return ""', line: 7 }, { line: 6 }],
  ["git's b/", { file: 'b/src/check.go' }],
  ['a bare file name', { file: 'check.go' }],
  ['the path of a copy', { file: '/tmp/copy/src/check.go:5' }],
  ['a partial, needless introducedBy', { introducedBy: { file: 'src/check.go', line: 5, anchor: 'count' } }],
  ['an invented introducedBy', { introducedBy: { file: 'src/check.go', line: 5, anchor: 'never written' } }],
  ['a false quote with a true introducedBy', { anchor: 'never written', introducedBy: quoteOf(BLOCKER) }],
  ['the kind "documentation"', { kind: 'documentation' }],
  ['an unchanged line without introducedBy', { line: 8, anchor: 'return label(name)' }, { line: 8 }],
  ['a removed line without its side', { anchor: 'guard(name)' }, { side: 'before' }],
  ['a line number as text', { line: '5-7' }],
  ['the severity "Critical"', { severity: 'Critical' }],
  ['null for what it leaves out', { evidence: null, suggestion: null, introducedBy: null, side: null }],
])('%s is repaired', async ([, slip, place]) => {
  const { run, gate } = await reviewWith(slip)
  expect(run).toMatchObject({ status: 'complete', calls: 3 })
  expect(gate).toMatchObject({ ok: false, open: [{ file: 'src/check.go', line: 5, severity: 'blocker', ...place }] })
})

describe('a claim whose quote is nowhere', () => {
  test.for([
    ['an invented line', { anchor: 'if total > maximum {' }],
    ['an invented file', { file: 'src/other.go' }],
    ['no quote at all', { file: undefined, line: undefined, anchor: undefined }],
  ])('stays unverified with its text, and blocks: %s', async ([, slip]) => {
    const { bench, run, gate } = await reviewWith(slip)
    expect(gate).toMatchObject({ ok: false, unverified: [{ severity: 'blocker', message: 'Off by one.' }] })
    expect(gate.next.join()).toContain('gitkeel review dismiss')

    await expect(bench.dismiss(run, run.unverified[0])).rejects.toThrow('rejected')
    bench.user = 'approves'
    await bench.dismiss(run, run.unverified[0])
    expect(await bench.gate()).toMatchObject({ ok: true, waivers: { length: 1 } })
  })

  test('outlives an edit, until voters refute it', async () => {
    const { bench } = await reviewWith({ anchor: 'if total > maximum {' })
    const deciding =
      (decision) =>
      (_, { claims }) => ({ votes: [ballot(claims[0], decision, [quoteOf(BLOCKER)])] })
    bench.twists = { verify: deciding('unverifiable') }
    bench.repo.write({ 'a.go': 'x' })
    expect((await bench.run(QUICK)).unverified).toMatchObject([{ message: 'Off by one.' }])
    expect(bench.tasks.at(-1).claims).toMatchObject([{ quoteMissing: true }])

    bench.twists = { verify: deciding('reject') }
    bench.repo.write({ 'a.go': 'y' })
    await bench.run(QUICK)
    expect((await bench.gate()).ok).toBe(true)
  })
})

test('the claims of a faulty reply outlive a retry that finds nothing', async () => {
  const bench = benchWithDefect()
  bench.twists.find = ({ findings }, { prompt }) =>
    findings.length > 0 && (prompt.includes('could not be used') ? { findings: [] } : { risk: undefined })
  expect(await bench.run(QUICK)).toMatchObject({ status: 'complete', calls: 4, postable: [{ line: 11 }] })
})

test.for([
  [
    'in a code block after prose',
    (json) => `I read {the} diff, like {"a": 1}.\n\n\`\`\`json\n${json}\n\`\`\`\nDone {"b": 2}.`,
  ],
  ['between sentences', (json) => `Here it is: ${json} I hope that helps.`],
  ['after a broken draft', (json) => `{"findings": [ hmm\n${json}`],
])('JSON %s is taken', async ([, wrap]) => {
  const worker = async ({ prompt }) => wrap(JSON.stringify(honestReply(taskOf(prompt)), null, 1))
  expect(await benchWithDefect().run(QUICK, { worker })).toMatchObject({ calls: 3, postable: [{ line: 11 }] })
})

test.for([
  ['prose', () => 'Line 11 divides by zero.', /Line 11 divides by zero/],
  ['JSON that is cut off', (json) => json.slice(0, -30), /"findings"/],
])('%s is no answer, and the retry is shown it', async ([, wrap, shown]) => {
  const prompts = []
  const worker = async ({ prompt }) => (prompts.push(prompt), wrap(JSON.stringify(honestReply(taskOf(prompt)))))
  expect(await benchWithDefect().run(QUICK, { worker })).toMatchObject({
    status: 'incomplete',
    errors: expect.any(Array),
  })
  expect(prompts.at(-1).split('could not be used')[1]).toMatch(shown)
})

test.for([
  ['a partial extra witness', 'reject', { file: 'app.js', line: 10, anchor: 'line(1' }, { rejected: 1 }],
  [
    'an invented extra witness of a confirmation',
    'confirm',
    { file: 'app.js', line: 1, anchor: 'never' },
    { postable: { length: 1 } },
  ],
])('%s voids no vote', async ([, decision, witness, expected]) => {
  const bench = benchWithDefect()
  bench.twists.verify = (_, { claims: [claim] }) => ({ votes: [ballot(claim, decision, [quoteOf(claim), witness])] })
  expect(await bench.run(QUICK)).toMatchObject({ status: 'complete', calls: 3, ...expected })
})

test('a voter that is asked again is told which quote failed', async () => {
  const bench = benchWithDefect()
  const witness = { file: 'app.js', line: 3, anchor: 'checked(count)' }
  bench.twists.verify = (_, { claims: [claim] }) => ({ votes: [ballot(claim, 'reject', [quoteOf(claim), witness])] })
  await bench.run(QUICK)
  expect(bench.tasks.at(-1).prompt).toContain('app.js:3 "checked(count)"')
})

describe('one defect is one finding', () => {
  const reportedBy =
    (lines) =>
    (_, { rows, lens }) => {
      const row = rows.find(({ line, mark }) => mark === '+' && line === lines[lens])
      return {
        findings: row ? [{ ...quoteOf(row), kind: lens, severity: 'important', message: `As ${lens} sees it.` }] : [],
      }
    }

  test('when two lenses report its line, and voters see both reports', async () => {
    const bench = benchWithDefect('first()')
    bench.twists.find = reportedBy({ correctness: 11, state: 11 })
    const run = await bench.run()
    expect(run.postable).toMatchObject([{ line: 11, related: { length: 1 } }])
    expect(JSON.stringify(bench.tasks.at(-1).claims)).toMatch(/^(?=.*As correctness)(?=.*As state)/)
    await bench.dismiss(run, run.postable[0])
    expect((await bench.gate()).ok).toBe(true)

    bench.twists.find = reportedBy({ breaking: 11 })
    bench.repo.write({ 'other.js': 'x' })
    expect(await bench.run()).toMatchObject({ postable: [], waived: 1 })
  })

  test.for([
    [[1, 2], 1],
    [[1], 2],
  ])('when voters %j give two lines one cause: %i', async ([voters, count]) => {
    const bench = benchWithDefect('first()\nsecond()')
    bench.twists.find = reportedBy({ correctness: 11, state: 12 })
    bench.twists.verify = ({ votes }, { voter }) =>
      voters.includes(voter) && { votes: [{ ...votes[0], sameAs: votes[1].candidateId }, votes[1]] }
    const run = await bench.run()
    expect(run.postable).toHaveLength(count)

    // The second line comes back neither in the next round nor after a dismissal.
    delete bench.twists.verify
    bench.repo.write({ 'app.js': `top()\n${around('first()\nsecond()')}` })
    bench.twists.find = reportedBy({ correctness: 12, state: 13 })
    const next = await bench.run()
    expect(next.postable).toHaveLength(count)
    await bench.dismiss(next, next.postable[0])
    bench.repo.write({ 'other.js': 'x' })
    expect((await bench.run()).postable).toHaveLength(count - 1)
  })
})
