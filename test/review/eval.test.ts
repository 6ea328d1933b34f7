import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { editedFiles, loadSamples } from '../../src/review/eval/samples.ts'
import { scoreOf, tallyOf } from '../../src/review/eval/score.ts'
import { evaluate } from '../../src/review/index.ts'
import { triageIssue } from '../../src/review/issue.ts'
import { promptFile } from '../../src/review/prompts.ts'
import { createRepository } from '../support/repository.ts'
import { quoteOf } from './reviewer.ts'
import { around, createBench } from './support.ts'

const LABEL = { bugId: 'b1', file: 'app.js', kind: 'correctness', classOfBug: 'logic', anchor: 'bad() // BUG' }
const range = (...lines) => ({ bugId: 'b', file: 'app.js', lines })
const at = (line, more) => ({ ...LABEL, line, side: 'after', ...more })

test.for([
  ['the same finding', [LABEL], [LABEL], { hits: 1, located: 1 }],
  ['another class', [LABEL], [{ ...LABEL, classOfBug: 'race' }], { hits: 0, located: 1 }],
  ['another file', [LABEL], [{ ...LABEL, file: 'b.js' }], { hits: 0, located: 0 }],
  ['one finding for two labels', [LABEL, LABEL], [LABEL], { hits: 1, expected: 2 }],
  ['two findings for one label', [LABEL], [LABEL, LABEL], { hits: 1, reported: 2 }],
  ['a line in the range', [range(4, 6)], [at(6)], { hits: 1, located: 1 }],
  ['a line past the range', [range(4, 6)], [at(7)], { hits: 0, located: 0 }],
  ['a removed line of that number', [range(4, 6)], [at(5, { side: 'before' })], { located: 0 }],
  [
    'a suggestion that reaches the range',
    [range(4, 6)],
    [at(8, { suggestion: { startLine: 6, endLine: 8 } })],
    { hits: 1 },
  ],
  ['a narrow range after a wide one', [range(1, 9), range(2, 2)], [at(2), at(8)], { hits: 2 }],
])('scoring %s', ([, labels, findings, tally]) => {
  expect(tallyOf(labels, findings)).toMatchObject(tally)
})

test('a rate with no data is null', () => {
  expect(scoreOf([])).toEqual({
    cases: 0,
    recall: null,
    recallByLine: null,
    precision: null,
    cleanFalsePositiveRate: null,
  })
})

test('cases of your own: register, prompt, record, score', async () => {
  const bench = createBench()
  const base = bench.repo.git('rev-parse', 'HEAD')
  const sha = bench.repo.commit('work', { 'app.js': around(LABEL.anchor) })
  const entries = [
    { id: 'planted', sha, base, expected: [LABEL] },
    { id: 'clean', sha: base, base, expected: [] },
  ]
  const act = async (action, more) => evaluate(await bench.session(), { action, ...more })

  await act('register', { entries })
  await act('register', { entries })
  await expect(act('register', { entries: [{ ...entries[0], expected: [] }] })).rejects.toThrow('cannot be changed')
  await expect(act('register', { entries: [{ ...entries[0], sha: 'HEAD' }] })).rejects.toThrow('full commit id')
  expect(JSON.stringify([await act('list'), await act('prompts')])).toMatch(new RegExp(`^(?!.*BUG).*Check out ${sha}`))

  const byHand = await bench.run({ base, dryRun: true })
  await expect(act('record', { caseId: 'planted', runId: byHand.runId })).rejects.toThrow('complete, independent')
  const { runId } = await bench.run({ base })
  await expect(act('record', { caseId: 'clean', runId })).rejects.toThrow('is not of')
  expect(await act('record', { caseId: 'planted', runId })).toMatchObject({ hits: 1 })
  await expect(act('record', { caseId: 'planted', runId })).rejects.toThrow('has a result')
  expect(await act('score')).toMatchObject({ recall: 1, precision: 1, cleanFalsePositiveRate: null, unrun: ['clean'] })
  expect(await act('score', { cohort: 'other' })).toMatchObject({ recall: null, unrun: ['planted', 'clean'] })

  bench.twists.find = () => ({ findings: [] })
  expect(await act('run', { cohort: 'other' })).toMatchObject({
    cases: 2,
    recall: 0,
    cleanFalsePositiveRate: 0,
    unrun: [],
  })
  expect(await act('run', { cohort: 'other' })).toMatchObject({ cases: 2, results: [] })
  expect(bench.repo.git('status', '--short', '--branch')).toBe('## main')
})

describe('the shipped samples', async () => {
  const samples = await loadSamples()

  /** For each pair of samples: the module to load, and whether it behaves as it did at first. */
  const PROBES = {
    'last-page': ['pages', ({ paginate }) => paginate([1, 2, 3], 2).length === 2],
    'zero-retries': ['options', ({ retriesOf }) => retriesOf({ retries: 0 }) === 0 && retriesOf({}) === 3],
    'sort-order': [
      'orders',
      ({ listOrders }) => listOrders({ all: (sql) => sql }, 1, { sort: 'other' }).endsWith('BY id'),
    ],
    'price-cache': [
      'prices',
      ({ priceOf }) => ['EUR', 'JPY'].every((unit) => priceOf({ lookUp: () => unit }, 1, unit) === unit),
    ],
    'renamed-field': [
      'invite',
      ({ invitationFor }) => invitationFor({ address: 'a@example.com' }).to === 'a@example.com',
    ],
  }

  test.for(samples)('$id has just the defect that its labels say', async (sample) => {
    const [name, works] = PROBES[sample.id.replace('-control', '')]
    const edited = editedFiles(sample)
    const outcomes = []
    for (const files of [sample.files, edited]) {
      const repo = createRepository()
      repo.write(files)
      outcomes.push(works(await import(pathToFileURL(join(repo.path, `src/${name}.mjs`)).href)))
    }
    expect(edited).not.toEqual(sample.files)
    expect(outcomes).toEqual([true, sample.expected.length === 0])
    for (const { kind, classOfBug } of sample.expected)
      expect(promptFile(`lenses/${kind}.md`)).toContain(`**${classOfBug}**`)
  })

  test('run in one call, with their names withheld and the ledger untouched', async () => {
    const bench = createBench()
    const labels = samples.flatMap(({ expected }) => expected).slice(1)
    bench.twists.find = (_, { rows, lens }) => ({
      findings: rows.flatMap((row) =>
        labels
          .filter(({ anchor, kind }) => kind === lens && row.mark === '+' && anchor === row.anchor.trim())
          .map(({ kind, classOfBug }) => ({
            ...quoteOf(row),
            kind,
            classOfBug,
            severity: 'important',
            message: 'Wrong.',
          }))
          .filter(() => !rows.some(({ anchor }) => anchor.includes('.email'))),
      ),
    })
    const score = await evaluate(await bench.session(), { action: 'samples' })
    expect(score).toMatchObject({ cases: 10, recall: 0.8, precision: 1, cleanFalsePositiveRate: 0, unrun: [] })
    expect(bench.tasks.filter(({ prompt }) => samples.some(({ id }) => prompt.includes(id)))).toEqual([])
    expect((await bench.ledger()).read().runs.size).toBe(0)
  })
})

test.for([
  ['Crash when saving', '', 'bug'],
  ['Export', 'It doesn’t work on Windows.', 'bug'],
  ['Add support for YAML', 'JSON errors are hard to read.', 'feature'],
  ['希望支持深色模式', '', 'feature'],
  ['启动时报错', '', 'bug'],
  ['How do I debug an address?', '', 'question'],
])('the issue "%s" ("%s") is a %s', ([title, body, kind]) => {
  expect(triageIssue(title, body).kind).toBe(kind)
})

test("an issue's text is fenced as data, and cut at 8,000 characters", () => {
  const { prompt, truncated } = triageIssue('{{kind}} $&', 'x'.repeat(9000))
  const [, report] = prompt.split(/\n<<<data .*>>>\n/)
  expect([report.slice(0, 11), report.length, truncated]).toEqual(['{{kind}} $&', 8000, true])
})
