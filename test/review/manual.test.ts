import { expect, test } from 'vitest'
import { reviewSettings } from '../../src/config/groups/review.ts'
import { defaultsOf } from '../../src/config/schema.ts'
import { LedgerEvent } from '../../src/review/ledger/records.ts'
import { createBench } from './support.ts'
import { codeBlocks, readPage } from '../support/manual.ts'

const manual = readPage('docs/review.md')
const reference = readPage('docs/review-reference.md')

/** The first two cells of each row of the table with this header. */
function table(header) {
  const [rows] = reference.slice(reference.indexOf(`| ${header} |`)).split('\n\n')
  return rows
    .split('\n')
    .slice(2)
    .map((row) =>
      row
        .replaceAll('`', '')
        .split(/ ?\| ?/)
        .slice(1, 3),
    )
}

test('it lists every setting with its default', () => {
  const defaults = Object.entries(defaultsOf(reviewSettings)).map(([name, value]) => [name, String(value)])
  expect(Object.fromEntries(table('Setting'))).toEqual(Object.fromEntries(defaults))
})

test('it lists every type of record', () => {
  expect(table('`type`').map(([type]) => type)).toEqual(LedgerEvent.options.map(({ shape }) => shape.type.value))
})

test('its REVIEW.md does what it says', async () => {
  const bench = createBench({ 'REVIEW.md': codeBlocks(manual, 'markdown')[0] })
  bench.repo.write({ 'fixtures/a.bin': '\0', 'a.snap': '\0', 'src/ledger/sum.js': 'bad() // BUG correctness nit' })
  expect(await bench.run()).toMatchObject({ mode: 'deep', unreviewed: [], postable: [{ severity: 'nit' }] })
  expect(bench.tasks[0].prompt).toContain('Amounts are whole cents.')
})
