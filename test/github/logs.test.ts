import { stripVTControlCharacters } from 'node:util'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LogExcerpt } from '../../src/github/read/log-excerpt.ts'
import { TOKEN } from '../support/github/fake.ts'
import { describeEachGh } from '../support/github/versions.ts'
import { callElsewhere, useGitHub } from './support.ts'

const STAMP = '2026-01-01T00:00:00.1234567Z '
/** Garbage made while V8 marks in steps counts against the limit, and a busy machine makes many megabytes of it. */
const SMALL_HEAP = ['--max-old-space-size=32', '--max-semi-space-size=1', '--no-incremental-marking']
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}`)

function excerptOf(...chunks: string[]): string[] {
  const excerpt = new LogExcerpt()
  for (const chunk of chunks) excerpt.write(chunk)
  return excerpt.end((text) => text).split('\n')
}

test.for([
  [
    'a byte-order mark, CRLF and colours',
    `\uFEFF${STAMP}\x1b[31m红\x1b[0m\r\n${STAMP}##[error]x\r\n`,
    ['红', '##[error]x'],
  ],
  ['lines after the last error', '##[error]x\ncleanup\n', ['##[error]x']],
  ['two errors close together', 'a\n##[error]x\nb\n##[error]y', ['a', '##[error]x', 'b', '##[error]y']],
  ['no error', numbered(100).join('\n'), ['[60 lines omitted]', ...numbered(100).slice(60)]],
  ['a thousand errors', '##[error]x\n'.repeat(1000), [...Array(160).fill('##[error]x'), '[840 more errors omitted]']],
  ['a very long line', 'x'.repeat(100_000), [`${'x'.repeat(500)}…`]],
] as const)('a log with %s', ([, log, expected]) => {
  expect(excerptOf(log)).toEqual(expected)
})

test.for([
  '--- FAIL: TestRetry (0.00s)',
  ' \x1b[41mFAIL\x1b[0m  test/retry.test.ts > waits',
  '  ● uploads › retries',
  'not ok 3 - retries',
  '_________ test_retry _________',
  'FAILED tests/test_retry.py::test_retry - assert 1 == 2',
  "thread 'retries' panicked at src/lib.rs:9:5:",
  '[ERROR] RetryTest.retries -- Time elapsed: 0.1 s <<< FAILURE!',
  'RetryTest > retries() FAILED',
  '[  FAILED  ] Retry.Twice (0 ms)',
  'src/a.ts(3,7): error TS2322: Type mismatch.',
  'src/a.c:3:7: error: expected an expression',
])('a failure long before the end of its step is kept: %s', (failure) => {
  const passing = Array(200).fill('ok  example/errors 0.1s, 0 failed')
  const excerpt = excerptOf(
    [...passing, failure, 'want 2', ...passing, '##[error]x'].map((line) => STAMP + line).join('\n'),
  )
  expect(excerpt.slice(5, 7)).toEqual([stripVTControlCharacters(failure), 'want 2'])
  expect(excerpt).toHaveLength(59)
})

test('many failures leave room for the summary', () => {
  const excerpt = excerptOf(`${'--- FAIL: TestRetry\n'.repeat(1000)}1000 tests failed\n##[error]x`)
  expect(excerpt.slice(-3)).toEqual(['1000 tests failed', '##[error]x', '[840 more errors omitted]'])
})

test('an excerpt does not depend on where the chunks end', () => {
  const line = fc.constantFrom(
    'text',
    '',
    'not ok 1',
    `${STAMP}##[error]failed`,
    'y'.repeat(3000),
    numbered(50).join('\n'),
  )
  const property = fc.property(fc.array(line), fc.integer({ min: 7, max: 5000 }), (lines, size) => {
    const log = lines.join('\n')
    expect(excerptOf(...(log.match(new RegExp(`.{1,${size}}`, 'gs')) ?? []))).toEqual(excerptOf(log))
  })
  fc.assert(property, { seed: 1 })
})

describeEachGh('logs', (ghPath) => {
  test('a coloured log gives the lines up to its error, and an expired one does not hide it', async () => {
    const { fake, call } = await useGitHub(ghPath)
    const pull = fake.addPull()
    const lines = [...numbered(100), `\x1b[31mtoken ${TOKEN}\x1b[0m`, '##[error]Exit code 1.', 'Cleaning up']
    fake.addCheck(pull, { name: 'expired', conclusion: 'CANCELLED' })
    fake.addCheck(pull, { conclusion: 'FAILURE', log: lines.map((line) => STAMP + line).join('\n') })
    fake.addCheck(pull, { name: 'not in Actions', workflow: '', conclusion: 'FAILURE', log: 'another job' })
    fake.addCheck(pull, { name: 'fine', log: 'fine' })

    const excerpt = ['[62 lines omitted]', ...numbered(100).slice(62), 'token ***', '##[error]Exit code 1.']
    expect((await call('gh_pr_checks', { number: 1, logs: true })).logs).toEqual([
      { name: 'CI / test', text: excerpt.join('\n') },
      { name: 'CI / expired', text: expect.stringMatching(/^NOT_FOUND/) },
    ])
  })

  test.for([
    ['short lines', `${STAMP}编译 src/a.ts\n`],
    ['one line', '.'],
  ])('50 MB of %s are read in a 32 MB heap', async ([, unit]) => {
    const { fake, caller } = await useGitHub(ghPath)
    const megabyte = unit.repeat(2 ** 20 / Buffer.byteLength(unit))
    const log = () => [...Array(50).fill(megabyte), '\n##[error]At last.\n']
    fake.addCheck(fake.addPull(), { conclusion: 'FAILURE', log })

    const { stdout } = await callElsewhere(caller, 'gh_pr_checks', { number: 1, logs: true }, ...SMALL_HEAP)
    expect(stdout).toMatch(/##\[error\]At last\./)
    expect(stdout.length).toBeLessThan(2000)
  })
})
