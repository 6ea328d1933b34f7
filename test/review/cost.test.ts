// What a review costs, and what its workers get for it.
import { describe, expect, test } from 'vitest'
import { gateAsText } from '../../src/review/index.ts'
import { WorkersUnavailable } from '../../src/review/session.ts'
import { reviewTools } from '../../src/review/tools.ts'
import { verbatim } from '../../src/text/failure.ts'
import { callTool } from '../../src/tools/tool.ts'
import { honestReply, taskOf } from './reviewer.ts'
import { around, benchWithDefect, createBench, numbers } from './support.ts'

const QUICK = { mode: 'quick' }

describe('the budget', () => {
  test('a run that cannot fit asks with its estimate before any call, and leaves no trace when refused', async () => {
    const bench = createBench(undefined, { maxCalls: 5 })
    bench.repo.write({ 'a.js': numbers(2500), 'b.js': numbers(2500), 'z.js': `bad() // BUG\n${numbers(2500)}` })
    expect((await bench.diff(QUICK)).plan).toMatchObject({ finderCalls: 6, calls: 7, fitsBudget: false })
    await expect(bench.run(QUICK)).rejects.toThrow(
      /about 7 calls and at least [\d,]+ prompt tokens.*raise maxCalls to 7/,
    )
    expect([bench.tasks, (await bench.ledger()).read().runs.size]).toEqual([[], 0])

    bench.user = 'approves'
    expect(await bench.run(QUICK)).toMatchObject({ status: 'complete', calls: 7 })
    bench.repo.write({ 'a.js': numbers(2501) })
    expect(await bench.run(QUICK)).toMatchObject({ status: 'complete', calls: 3 })
    expect(bench.questions).toHaveLength(2)
  })

  test('more claims than it allowed for stop the run with what is missing, and resuming asks', async () => {
    const bench = benchWithDefect(numbers(9).replaceAll('\n', ' // BUG\n'), { maxCalls: 3 })
    expect(await bench.run(QUICK)).toMatchObject({
      postable: { length: 8 },
      unverified: { length: 1 },
      errors: [expect.stringContaining('3 calls is spent, and 1 more')],
    })
    bench.user = 'approves'
    expect(await bench.run(QUICK)).toMatchObject({ status: 'complete', calls: 4 })
  })
})

test.for([
  [new WorkersUnavailable(verbatim('402 Insufficient Balance')), 1, '402 Insufficient Balance'],
  [new Error('503 Overloaded'), 8, 'No usable reply from breaking; correctness; security; state. 503 Overloaded'],
])('a provider that fails with "%s" costs %i calls, and is quoted once', async ([error, calls, message]) => {
  let made = 0
  const worker = () => (made++, Promise.reject(error))
  const bench = benchWithDefect()
  expect([(await bench.run({}, { worker })).errors, made]).toEqual([[message], calls])
  expect(gateAsText(await bench.gate(), { locale: 'en' })).toMatch(/^Review gate: blocked[^]*Run the review again/)
})

describe("a provider's cache", () => {
  const textOf = ({ persona, prompt }) => persona + prompt
  const sharedLength = (a, b) => [...a].findIndex((character, index) => character !== b[index])

  test('can serve 80% of each later finder, even for a one-line change, and the rules of every run', async () => {
    const bench = benchWithDefect('fine()')
    await bench.run()
    const [first, ...later] = bench.tasks.map(textOf)
    for (const prompt of later) expect(sharedLength(first, prompt) / prompt.length).toBeGreaterThan(0.8)

    bench.repo.write({ 'app.js': around('other()') })
    await bench.run()
    expect(sharedLength(first, textOf(bench.tasks.at(-1)))).toBeGreaterThan(first.indexOf('## The change'))
  })

  test('is warm, since the other lenses wait for the first response', async () => {
    const events = []
    async function worker({ prompt, onResponse }) {
      events.push('asked')
      await new Promise((resolve) => setTimeout(resolve, 50))
      events.push('responded')
      onResponse()
      return honestReply(taskOf(prompt))
    }
    await benchWithDefect('fine()').run({}, { worker })
    expect(events.slice(0, 4)).toEqual(['asked', 'responded', 'asked', 'asked'])
  })
})

describe('workers are shown', () => {
  const body = (indent) => numbers(12).replace(/^line/gm, `${indent}line`)

  test.for([
    [
      'a.go',
      `func first() {\n}\n\nfunc Sum(\n\ta int,\n) int {\n\tif a > 0 {\n${body('\t\t')}\t\tEDIT\n`,
      ['func Sum('],
    ],
    [
      'a.py',
      `class A:\n    def one(self):\n        pass\n\n    def two(self):\n# note\n${body('        ')}        EDIT\n`,
      ['class A:', '    def two(self):'],
    ],
    ['a.c', `int sum(void)\n{\n#ifdef X\n${body('  ')}  EDIT\n`, ['int sum(void)']],
    ['a.js', `function done() {\n}\n${body('')}EDIT\n`, []],
  ])('the headers around an edit in %s', async ([path, text, headers]) => {
    const bench = createBench({ [path]: text })
    bench.repo.write({ [path]: text.replace('EDIT', 'edited()') })
    await bench.run(QUICK)
    expect(bench.tasks[0].rows.map(({ anchor }) => anchor).filter((row) => !/line\(|EDIT|edited/.test(row))).toEqual(
      headers,
    )
  })

  test('the commit messages, and the instructions of the folders that the change is in', async () => {
    const bench = createBench({
      '.github/copilot-instructions.md': 'Root rule.',
      'api/CLAUDE.md': 'Api rule.',
      'api/AGENTS.md': 'Api rule.',
      'web/AGENTS.md': 'Web rule.',
    })
    bench.repo.git('checkout', '-b', 'work')
    bench.repo.commit('fix: round cents down', { 'api/v1/sum.js': 'bad() // BUG' })
    await bench.run(QUICK)
    for (const { prompt } of bench.tasks) {
      expect(prompt.match(/\w+ rule\.|round cents down/g)).toEqual(['Root rule.', 'Api rule.', 'round cents down'])
    }
  })

  test('as voters, a fix in another file', async () => {
    const bench = benchWithDefect()
    bench.repo.write({ 'untouched.js': 'earlier()\n' })
    await bench.run(QUICK)
    bench.repo.write({ 'caller.js': 'check() // FIX\n' })
    expect((await bench.run(QUICK)).fixed).toHaveLength(1)
    expect(bench.tasks.at(-1).prompt.match(/^=== .*\(edited\)/gm)).toEqual(['=== "caller.js" (edited)'])
  })
})

test.for([
  ['a lockfile', 'echo x > pnpm-lock.yaml', 'lockfile'],
  ['vendored code', 'mkdir -p vendor/auth; echo x > vendor/auth/a.go', 'vendored'],
  ['an image', 'printf "\\0" > logo.png', 'media'],
  ['a plain SVG', 'echo "<svg/>" > logo.svg', 'media'],
  ['a deleted binary', 'rm a.pyc', 'deleted'],
  ['a renamed binary', 'git mv a.pyc b.pyc', 'renamed'],
  ['a renamed file', 'git mv app.js main.js', 'renamed'],
  ['an empty file', 'touch __init__.py; git add .', 'empty'],
])('%s passes with no worker', async ([, script, rule]) => {
  const bench = createBench({ 'app.js': 'x\n', 'a.pyc': '\0' })
  bench.repo.sh(script)
  expect(await bench.run()).toMatchObject({ calls: 0, mode: 'standard' })
  expect(await bench.gate()).toMatchObject({ ok: true, skipped: [{ rule }] })
})

test.for([
  ['text named as an image', 'echo "run()" > logo.png'],
  ['an SVG with a script', 'echo "<svg onload=\\"x()\\"/>" > logo.svg'],
  ['a folder about merchants', 'mkdir -p app/vendor; echo x > app/vendor/a.rb'],
  ['an exception in REVIEW.md', 'mkdir -p vendor/ours; echo x > vendor/ours/a.go'],
  ['a sensitive path', 'mkdir -p vendor/keys; echo x > vendor/keys/a.go'],
  ['a file that becomes a workflow', 'mkdir -p .github/workflows; git mv app.js .github/workflows/a.yml'],
])('%s is reviewed', async ([, script]) => {
  const bench = createBench({ 'app.js': 'x\n', 'REVIEW.md': '# Skip\n- !vendor/ours\n# Sensitive\n- vendor/keys\n' })
  bench.repo.sh(script)
  expect(await bench.diff()).toMatchObject({ skipped: [], plan: { shards: 1 } })
})

test.for([
  ['its version', ['1.2.3', '1.3.0-rc.1'], 'standard'],
  ['a dependency', ['^4.0.1', '^5.0.0'], 'standard'],
  ['where a dependency comes from', ['^4.0.1', 'npm:other@4.0.1'], 'deep'],
  ['a script', ['tsc', 'tsc && node x'], 'deep'],
])('a package.json that changes %s', async ([, [from, to], mode]) => {
  const manifest = JSON.stringify(
    { version: '1.2.3', scripts: { build: 'tsc' }, dependencies: { zod: '^4.0.1' } },
    null,
    2,
  )
  const bench = createBench({ 'package.json': manifest })
  bench.repo.write({ 'package.json': manifest.replace(from, to), 'pnpm-lock.yaml': 'x' })
  expect((await bench.diff()).mode).toBe(mode)
})

test('a dry run hands out as many prompts as a result can hold', async () => {
  const bench = createBench()
  bench.repo.write({ 'a.js': numbers(600) })
  const run = await bench.run({ dryRun: true })
  expect([run.tasks.length, run.missingOutputs.length, JSON.stringify(run).length < 50_000]).toEqual([2, 4, true])
})

test('a tool tells all its arguments when asked, and after a wrong call', async () => {
  const [, run] = reviewTools
  await expect(callTool(run, { help: true }, {}, 'en')).rejects.toThrow(
    /^Usage: review_run \{base\?.*mode\?: quick\|standard\|deep/,
  )
  await expect(callTool(run, { bsae: 'main' }, {}, 'en')).rejects.toThrow(/"bsae"\nUsage: /)
})
