import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { describeEachGh } from '../support/github/versions.ts'
import { approvingAfter, callElsewhere, dropMutationReplies, never, useGitHub } from './support.ts'

const remark = { number: 1, body: 'Hello' }

describeEachGh('idempotency', (ghPath) => {
  async function usePull() {
    const world = await useGitHub(ghPath)
    const pull = world.fake.addPull({ head: 'ready' })
    world.fake.addCheck(pull)
    world.fake.addThread(pull, 'Why?', { id: 'T' })
    const { recordDirectory } = world.caller
    return { ...world, pull, recordFile: () => join(recordDirectory, readdirSync(recordDirectory)[0]) }
  }

  test.for([
    ['gh_pr_create', { title: 'feat: x', body: 'Why.' }, 'created'],
    ['gh_pr_update', { number: 1, title: 'fix: y' }, 'updated'],
    ['gh_pr_comment', remark, 'commented'],
    ['gh_pr_comment', { ...remark, thread: 'T' }, 'commented'],
    ['gh_pr_comment', { number: 1, thread: 'T', resolve: true }, 'resolved'],
    ['gh_pr_merge', { number: 1, deleteBranch: false }, 'merged'],
    ['gh_issue_create', { title: 'It breaks' }, 'created'],
  ] as const)('%s %o: the server acts and drops the reply', async ([tool, args, status]) => {
    const { fake, call, events, questions, pushBranch } = await usePull()
    pushBranch()
    dropMutationReplies(fake)

    const { url } = await call(tool, args)
    expect(await call(tool, args)).toMatchObject({ status, url, repeated: true })
    expect([fake.mutations.length, questions.length]).toEqual([1, 1])
    expect(events).toMatchObject([{ tool, status, url }])
  })

  test('when the look fails too the outcome is unknown, and a retry finds it among 150 comments', async () => {
    const { fake, pull, text, events } = await usePull()
    for (let count = 0; count < 150; count++) fake.addComment(pull, remark.body)
    fake.intercept = async (_request, answer) => {
      const reply = await answer()
      return fake.mutations.length > 0 ? 'drop' : reply
    }
    expect(await text('gh_pr_comment', remark)).toMatch(/^OUTCOME_UNKNOWN: .*GH_UNREACHABLE/s)
    expect(events).toEqual([])

    fake.intercept = undefined
    expect(await text('gh_pr_comment', remark)).toContain(`commented ${pull.comments[150].url}\nAlready done`)
    expect([pull.comments.length, events.length]).toEqual([151, 1])
  })

  test('a request that never arrived is sent again, after a warning', async () => {
    const { fake, pull, text, questions } = await usePull()
    fake.intercept = async (request, answer) => (request.isMutation ? 'drop' : answer())
    expect(await text('gh_pr_comment', remark)).toMatch(/^OUTCOME_UNKNOWN: /)

    fake.intercept = undefined
    expect(await text('gh_pr_comment', remark)).toMatch(/^commented /)
    expect(questions[1]).toContain('An earlier attempt got no answer')
    expect(pull.comments).toHaveLength(1)
  })

  test('a call cancelled while it sends is settled by its retry', async () => {
    const { fake, pull, text } = await usePull()
    const cancel = new AbortController()
    fake.intercept = async (request, answer) => {
      const reply = await answer()
      if (request.isMutation) cancel.abort()
      return request.isMutation ? never() : reply
    }
    expect(await text('gh_pr_comment', remark, { signal: cancel.signal })).toMatch(/^OUTCOME_UNKNOWN: .*CANCELLED/s)
    expect(await text('gh_pr_comment', remark)).toContain('Already done')
    expect(pull.comments).toHaveLength(1)
  })

  test('a host killed while it sends leaves a record that the next one settles', async () => {
    const { fake, pull, text, caller } = await usePull()
    const host = callElsewhere(caller, 'gh_pr_comment', remark)
    fake.intercept = (request, answer) => answer().finally(() => request.isMutation && host.kill('SIGKILL'))
    await expect(host).rejects.toMatchObject({ signal: 'SIGKILL' })

    expect(await text('gh_pr_comment', remark)).toContain('Already done')
    expect(pull.comments).toHaveLength(1)
  })

  test('concurrent calls, in this process and another, post once', async () => {
    const { pull, call, caller } = await usePull()
    let elsewhere
    const slowUser = approvingAfter(async () => {
      elsewhere = callElsewhere(caller, 'gh_pr_comment', remark)
      await Promise.race([elsewhere, new Promise((resolve) => setTimeout(resolve, 1000))])
    })
    const results = await Promise.all([1, 2, 3].map(() => call('gh_pr_comment', remark, slowUser)))
    await elsewhere
    expect(results.map((result) => result.repeated).sort()).toEqual([false, true, true])
    expect(pull.comments).toHaveLength(1)
  })

  test('a key belongs to one request, and a new key posts a copy', async () => {
    const { pull, text } = await usePull()
    await text('gh_pr_comment', { ...remark, idempotencyKey: '../a' })
    expect(await text('gh_pr_comment', { idempotencyKey: '../a', body: 'Hello', number: 1 })).toContain('Already done')
    expect(await text('gh_pr_comment', { number: 1, body: 'x', idempotencyKey: '../a' })).toMatch(
      /^IDEMPOTENCY_CONFLICT/,
    )
    await text('gh_pr_comment', { ...remark, idempotencyKey: 'b' })
    expect(pull.comments).toHaveLength(2)
  })

  test('a record holds no text, and is forgotten after a day', async () => {
    const { pull, call, recordFile } = await usePull()
    await call('gh_pr_comment', remark)
    expect(readFileSync(recordFile(), 'utf8')).not.toContain(remark.body)

    const yesterday = new Date(Date.now() - 25 * 60 * 60 * 1000)
    utimesSync(recordFile(), yesterday, yesterday)
    await call('gh_pr_comment', remark)
    expect(pull.comments).toHaveLength(2)
  })

  test.for(['{"version":2}', '{"vers'])('the record %s stops the call and is left as it is', async (content) => {
    const { pull, text, recordFile } = await usePull()
    await text('gh_pr_comment', remark)
    writeFileSync(recordFile(), content)
    expect(await text('gh_pr_comment', remark)).toMatch(new RegExp(`^STATE_UNAVAILABLE: .*${recordFile()}`))
    expect([pull.comments.length, readFileSync(recordFile(), 'utf8')]).toEqual([1, content])
  })

  test('with no folder to record in, nobody is asked and nothing is sent', async () => {
    const { fake, text, repo, questions } = await usePull()
    const recordDirectory = join(repo.path, 'a.txt/records')
    expect(await text('gh_pr_comment', remark, { recordDirectory })).toMatch(/^STATE_UNAVAILABLE: /)
    expect([fake.mutations, questions]).toEqual([[], []])
  })

  test('a written reply in place of a choice is passed on as no answer', async () => {
    const { fake, text } = await usePull()
    const confirm = async () => ({ approved: false, refusal: 'remarked', reason: 'They wrote: later' })
    expect(await text('gh_pr_comment', remark, { confirm })).toMatch(/^NOT_ANSWERED: .*later/)
    expect(fake.mutations).toEqual([])
  })

  test('a question is withdrawn after five minutes', async () => {
    const { fake, text } = await usePull()
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => void vi.useRealTimers())
    const lateUser = approvingAfter(() => vi.advanceTimersByTime(5 * 60 * 1000))
    expect(await text('gh_pr_comment', remark, lateUser)).toMatch(/^NOT_ANSWERED: /)
    expect(fake.mutations).toEqual([])
  })
})
