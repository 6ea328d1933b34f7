// The installed bin, through the link that npm makes for it.
import { writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { around, benchWithDefect, NOTE } from '../review/support.ts'
import { FakeGitHub } from '../support/github/fake.ts'
import { describeEachGh } from '../support/github/versions.ts'
import { packed } from '../support/packed.ts'
import { temporaryDirectory } from '../support/repository.ts'
import { readPage } from '../support/manual.ts'
import { nodes } from '../support/cli-user.ts'

function setUp(node = process.execPath) {
  const bench = benchWithDefect()
  const home = temporaryDirectory()
  bench.profile = join(home, '.dsh/plugins/dsh-gitkeel')
  async function gate(args, env = {}) {
    const options = {
      cwd: bench.repo.path,
      env: { PATH: process.env.PATH, HOME: home, ...env },
      extendEnv: false,
      reject: false,
    }
    return execa(node, [(await packed()).bin('dsh-review-gate'), ...args], options)
  }
  return { bench, gate }
}

test.for(nodes)('blocks until the review is clean, on $version', async ({ path: node }) => {
  const { bench, gate } = setUp(node)
  const verdict = async (...args) => {
    const { exitCode, stdout } = await gate(['--ai-only', ...args])
    return [exitCode, JSON.parse(stdout).reasons]
  }
  expect(await verdict()).toEqual([1, ['This change has not been reviewed.']])
  const first = await bench.run()
  expect(await verdict()).toEqual([1, ['Open findings: 1.']])
  bench.repo.write({ 'app.js': around('fine() // FIX') })
  const { runId } = await bench.run()
  expect(await verdict('--run', runId)).toEqual([0, []])
  expect((await verdict('--run', first.runId))[0]).toBe(1)
  expect((await verdict('--staged'))[0]).toBe(1)
  writeFileSync(await bench.record(1), '')
  expect(await verdict()).toEqual([1, [expect.stringContaining('00000001.json')]])
})

test('prints text and SARIF, waivers included', async () => {
  const { bench, gate } = setUp()
  bench.repo.write({ '源 码.js': 'bad() // BUG security blocker\n' })
  const run = await bench.run()
  await bench.dismiss(run, run.postable[1])

  const text = await gate(['--ai-only', '--format', 'text'], { LANG: 'zh_CN.UTF-8' })
  expect(text.stdout).toMatch(/^审查门禁：未通过。.*源 码\.js:1:1: 错误 \[security\].*已豁免/s)
  const [sarif] = JSON.parse((await gate(['--ai-only', '--format', 'sarif'])).stdout).runs
  expect(sarif).toMatchObject({
    invocations: [{ executionSuccessful: true }],
    results: [
      {
        ruleId: 'security',
        level: 'error',
        locations: [
          { physicalLocation: { artifactLocation: { uri: '%E6%BA%90%20%E7%A0%81.js' }, region: { startLine: 1 } } },
        ],
        partialFingerprints: { 'gitkeel/v1': run.postable[0].fingerprint },
      },
    ],
    // Code scanning would open an alert for a suppressed result.
    properties: {
      suppressedResults: [{ suppressions: [{ kind: 'external', justification: expect.stringContaining(NOTE) }] }],
    },
  })
})

test.for([
  [['--nope'], /unknown option/],
  [['--format', 'xml'], /choices/],
  [['--run', ''], /empty value/],
  [['--root', '..'], /not in a git work tree/],
  [['--base', 'nope'], /names no commit/],
])('%j is an error', async ([args, message]) => {
  expect(await setUp().gate(args)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) })
})

test('the bin runs by itself, and has help', async () => {
  expect((await execa((await packed()).bin('dsh-review-gate'), ['--help'])).stdout).toContain('Example:')
})

describeEachGh("the manual's policy and CI command", (ghPath) => {
  const manual = readPage('docs/review-reference.md')

  test('pass a reviewed, checked and approved pull request', async () => {
    const { bench, gate } = setUp()
    const fake = await FakeGitHub.start()
    onTestFinished(() => fake.close())
    const policy = /```json\n(\{\n  "trustedAuthors".*?)```/s.exec(manual)[1]
    const args = /^dsh-review-gate (--state-dir.*?) >/m.exec(manual)[1].split(' ')

    fake.branches.set('main', bench.repo.commit('policy', { '.github/dsh-review-policy.json': policy }))
    const sha = bench.repo.commit('work', { 'app.js': 'fine()\n' })
    fake.branches.set('feature', sha)
    fake.addCheck(
      fake.addPull({
        author: JSON.parse(policy).trustedAuthors[0],
        reviews: [{ author: 'reviewer', state: 'APPROVED' }],
      }),
    )
    fake.route(/collaborators\/reviewer\/permission$/, () => ({ json: { permission: 'write' } }))
    bench.settings = { stateDir: args[1] }
    await bench.run({ base: 'HEAD~' })

    expect(await gate(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--ai-only') })
    bench.repo.write({
      '../event.json': JSON.stringify({ pull_request: { number: 1, head: { sha } }, repository: { full_name: 'o/r' } }),
    })
    const PATH = dirname(ghPath) + delimiter + process.env.PATH
    expect(await gate(args, { ...fake.env, PATH, GITHUB_EVENT_PATH: '../event.json' })).toMatchObject({
      exitCode: 0,
      stderr: '',
    })
  })
})
