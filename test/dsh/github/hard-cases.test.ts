import { expect, test } from 'vitest'
import { dropMutationReplies } from '../../github/support.ts'
import { useHostWithGitHub } from '../../support/github/host.ts'
import { describeEachGh } from '../../support/github/versions.ts'

describeEachGh('hard cases in the host', (ghPath) => {
  test('250 checks, one superseded and one cancelled with a 50 MB log, make a short result', async () => {
    const { host, fake } = await useHostWithGitHub(ghPath)
    const pull = fake.addPull()
    fake.addCheck(pull, { name: 'job 1', conclusion: 'FAILURE' })
    for (let count = 1; count < 250; count++) fake.addCheck(pull, { name: `job ${count}` })
    const log = () => [...Array(50).fill('Still compiling\n'.repeat(2 ** 16)), '##[error]The operation was canceled.']
    fake.addCheck(pull, { name: 'slow', conclusion: 'CANCELLED', log })

    const [checks, merge] = await host.run(
      { tool: 'gh_pr_checks', args: { number: 1, logs: true } },
      { tool: 'gh_pr_merge', args: { number: 1 } },
    )
    expect(checks).toMatch(/1 failed, 249 passed\n.*CANCELLED CI \/ slow.*The operation was canceled/s)
    expect(checks.length).toBeLessThan(1200)
    expect(merge).toMatch(/^Error: MERGE_BLOCKED: .*\n- CHECKS_FAILED: .*"CI \/ slow"\./)
  })

  test('a push between the check and the merge merges nothing', async () => {
    const { host, fake } = await useHostWithGitHub(ghPath)
    fake.addCheck(fake.addPull())
    host.answer(async () => {
      fake.push('feature')
      return 'allowed-once'
    })
    const [result] = await host.run({ tool: 'gh_pr_merge', args: { number: 1 } })
    expect(result).toMatch(/^Error: PR_CHANGED: /)
    expect(fake.mutations).toEqual([])
  })

  test('a 65,000-character comment whose reply is dropped is posted once, though two sessions send it', async () => {
    const { host, fake } = await useHostWithGitHub(ghPath)
    const pull = fake.addPull()
    const asked = host.answer('allowed-once')
    dropMutationReplies(fake)
    const body = '$(id) `id` "\';|&<>\\中文'.repeat(5000).slice(0, 65_000)

    const sessions = [host, await host.openSession()]
    const results = await Promise.all(
      sessions.map(({ run }) => run({ tool: 'gh_pr_comment', args: { number: 1, body } })),
    )
    expect(results.flat()).toEqual(Array(2).fill(expect.stringContaining(`commented ${pull.comments[0].url}`)))
    expect(pull.comments.map((comment) => comment.body.startsWith(body))).toEqual([true])
    expect(asked.map(({ reason }) => reason.endsWith(pull.comments[0].body))).toEqual([true])
  })
})
