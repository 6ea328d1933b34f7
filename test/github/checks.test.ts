import { expect, test } from 'vitest'
import './short-pauses.ts'
import { describeEachGh } from '../support/github/versions.ts'
import { useGitHub } from './support.ts'

const failed = { conclusion: 'FAILURE' }
const running = { status: 'IN_PROGRESS' }
const longAfter = '2026-02-01T00:00:00Z'

const cases = [
  ['no checks', [], 'none'],
  [
    'success, neutral and skipped',
    [{}, { name: 'b', conclusion: 'NEUTRAL' }, { name: 'c', conclusion: 'SKIPPED' }],
    'passed',
  ],
  ['a failure', [failed], 'failed'],
  ['a cancelled run', [{ conclusion: 'CANCELLED' }], 'failed'],
  ['a run that waits for approval', [{ conclusion: 'ACTION_REQUIRED' }], 'failed'],
  ['a running check, whose conclusion is empty', [running], 'pending'],
  ['a failure, then a successful rerun', [failed, {}], 'passed'],
  ['a success, then a failed rerun', [{}, failed], 'failed'],
  [
    'a success listed before the failure it replaced',
    [{ startedAt: longAfter, completedAt: longAfter }, failed],
    'passed',
  ],
  ['a failure, then a queued rerun with no start time', [failed, { status: 'QUEUED', startedAt: null }], 'pending'],
  ['a run cancelled by a newer one', [{ conclusion: 'CANCELLED', completedAt: longAfter }, {}], 'passed'],
  ['a failure that ran beside a success of the same job', [{ ...failed, completedAt: longAfter }, {}], 'failed'],
  ['one job name in two workflows', [failed, { workflow: 'Other' }], 'failed'],
  ['a successful status', [{ state: 'SUCCESS' }], 'passed'],
  ['an expected status', [{ state: 'EXPECTED' }], 'pending'],
  ['a status in error', [{ state: 'ERROR' }], 'failed'],
] as const

describeEachGh('checks', (ghPath) => {
  test.for(cases)('%s', async ([, checks, state]) => {
    const { fake, call } = await useGitHub(ghPath)
    const pull = fake.addPull()
    for (const check of checks) fake.addCheck(pull, check)
    expect(await call('gh_pr_checks', { number: 1 })).toMatchObject({ state, ok: state === 'passed', timedOut: false })
  })

  test('the last of 250 checks fails, on the pull request of the current branch', async () => {
    const { fake, text, pushBranch } = await useGitHub(ghPath)
    const head = pushBranch()
    const pull = fake.addPull()
    for (let count = 1; count < 250; count++) fake.addCheck(pull, { name: `job ${count}` })
    fake.addCheck(pull, { name: 'last', ...failed })

    const [summary, , failure, end] = (await text('gh_pr_checks')).split('\n')
    expect(summary).toBe(`#1 head ${head}, checks: 1 failed, 249 passed`)
    expect(failure).toMatch(/^FAILURE CI \/ last http/)
    expect(end).toBe('</untrusted>')
  })

  test('a branch with no pull request', async () => {
    const { text } = await useGitHub(ghPath)
    expect(await text('gh_pr_checks')).toMatch(/^NOT_FOUND: .*no pull requests found for branch "main"/s)
  })

  test('a wait outlasts checks that have not appeared, and a lost poll', async () => {
    const { fake, call } = await useGitHub(ghPath)
    const pull = fake.addPull()
    let polls = 0
    fake.intercept = (request, answer) => {
      if (request.text.includes('statusCheckRollup')) polls++
      if (polls === 2) return { status: 502, text: 'Bad gateway' }
      if (polls === 3) fake.addCheck(pull)
      return answer()
    }
    expect(await call('gh_pr_checks', { number: 1, waitSeconds: 600 })).toMatchObject({ ok: true, timedOut: false })
  })

  test('a wait that times out gives the checks as they stand', async () => {
    const { fake, text } = await useGitHub(ghPath)
    fake.addCheck(fake.addPull(), running)
    expect(await text('gh_pr_checks', { number: 1, waitSeconds: 1 })).toContain('1 pending\nThe wait timed out.')
  })

  test('a wait ends at the first failure', async () => {
    const { fake, text } = await useGitHub(ghPath)
    const pull = fake.addPull()
    fake.addCheck(pull, running)
    fake.addCheck(pull, { name: 'lint', ...failed })
    expect(await text('gh_pr_checks', { number: 1, waitSeconds: 3600 })).toMatch(/1 failed, 1 pending\n<untrusted/)
  })

  test("the failed jobs of the branch's pull request are run again, once their workflow has ended", async () => {
    const { fake, text, questions, pushBranch } = await useGitHub(ghPath)
    pushBranch()
    const pull = fake.addPull()
    const slow = fake.addCheck(pull, running)
    expect(await text('gh_pr_rerun')).toMatch(/^NOT_POSSIBLE: .*No GitHub Actions job has failed/)
    fake.addCheck(pull, { name: 'flaky', ...failed })
    expect(await text('gh_pr_rerun')).toMatch(/^NOT_POSSIBLE: .*still running/)

    Object.assign(slow, { status: 'COMPLETED', conclusion: 'SUCCESS' })
    expect(await text('gh_pr_rerun')).toMatch(/^restarted /)
    expect(questions).toEqual([expect.stringMatching(/jobs: "CI \/ flaky"$/)])
    expect(await text('gh_pr_checks')).toContain('checks: 1 pending, 1 passed')
  })

  test('a wait can be cancelled', async () => {
    const { fake, text } = await useGitHub(ghPath)
    fake.addCheck(fake.addPull(), running)
    const signal = AbortSignal.timeout(600)
    expect(await text('gh_pr_checks', { number: 1, waitSeconds: 3600 }, { signal })).toMatch(/^CANCELLED: /)
  })
})
