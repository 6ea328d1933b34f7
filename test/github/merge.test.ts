import { expect, test } from 'vitest'
import './short-pauses.ts'
import { WEB } from '../support/github/state.ts'
import { describeEachGh } from '../support/github/versions.ts'
import { approvingAfter, useGitHub } from './support.ts'

const blockersIn = (text: string) => [...text.matchAll(/^- (\w+): /gm)].map(([, code]) => code)

describeEachGh('merging', (ghPath) => {
  async function useReadyPull(fields = {}) {
    const world = await useGitHub(ghPath)
    const pull = world.fake.addPull(fields)
    world.fake.addCheck(pull)
    return {
      ...world,
      pull,
      merge: (args = {}, caller = {}) => world.text('gh_pr_merge', { number: 1, ...args }, caller),
    }
  }

  test('it merges the commit it showed, deletes the remote branch and leaves the checkout alone', async () => {
    const { fake, text, repo, questions, pushBranch } = await useGitHub(ghPath)
    const pushed = pushBranch()
    const pull = fake.addPull()
    fake.addCheck(pull)
    const unpushed = repo.commit('feat: not pushed yet')

    const warning = 'Local commits that are not pushed, and so not in the pull request: 1.'
    expect(await text('gh_pr_checks')).toContain(warning)
    const result = await text('gh_pr_merge', { number: 1 })
    expect(questions[0]).toContain(warning)
    expect(result).toMatch(`merged ${WEB}/pull/1 as ${pull.merged.commit}\nThe remote branch was deleted`)
    expect(questions[0]).toContain(`commit: ${pushed}\ninto branch: main\nmethod: squash`)
    expect(JSON.parse(fake.mutations[0].text).variables.input).toMatchObject({ expectedHeadOid: pushed })
    expect(fake.tipOf('feature')).toBeUndefined()
    expect(repo.git('branch', '--show-current')).toBe('feature')
    expect(repo.git('rev-parse', 'feature')).toBe(unpushed)
  })

  test('in Chinese, the question names its fields in Chinese', async () => {
    const { merge, questions } = await useReadyPull()
    await merge({}, { locale: 'zh' })
    expect(questions[0]).toMatch(/\n仓库: github.localhost\/o\/r\n编号: 1\n.*\n删除远程分支: 是$/s)
  })

  test('every blocker is reported at once, and nobody is asked', async () => {
    const blocked = { isDraft: true, mergeable: 'CONFLICTING', mergeStateStatus: 'BLOCKED' }
    const { fake, pull, merge, questions } = await useReadyPull({ ...blocked, reviewDecision: 'CHANGES_REQUESTED' })
    fake.addCheck(pull, { name: 'lint', conclusion: 'CANCELLED' })
    fake.addCheck(pull, { name: 'slow', status: 'IN_PROGRESS' })
    fake.mergeMethods = ['merge']

    expect(blockersIn(await merge({ method: 'rebase' }, { locale: 'zh' }))).toEqual([
      'DRAFT',
      'CONFLICTS',
      'BLOCKED',
      'CHANGES_REQUESTED',
      'CHECKS_FAILED',
      'CHECKS_PENDING',
      'METHOD_NOT_ALLOWED',
    ])
    expect(questions).toEqual([])
  })

  test.for([
    [{ state: 'MERGED' }, 'NOT_OPEN'],
    [{ mergeStateStatus: 'BEHIND' }, 'BEHIND'],
    [{ mergeStateStatus: 'DIRTY' }, 'CONFLICTS'],
    [{ reviewDecision: 'REVIEW_REQUIRED' }, 'REVIEW_REQUIRED'],
  ] as const)('%o blocks', async ([fields, blocker]) => {
    const { merge } = await useReadyPull(fields)
    expect(blockersIn(await merge())).toEqual([blocker])
  })

  test('a failing check blocks although GitHub does not require it', async () => {
    const { fake, pull, merge, questions } = await useReadyPull({ mergeStateStatus: 'UNSTABLE' })
    fake.addCheck(pull, { name: 'optional', conclusion: 'FAILURE' })
    expect(await merge()).toMatch(/^MERGE_BLOCKED: Nothing was merged.\n- CHECKS_FAILED: Failed: "CI \/ optional"\./)
    expect(await merge({ allowFailedChecks: true })).toMatch(/^merged /)
    expect(questions).toEqual([expect.stringContaining('Failed checks: "CI / optional".')])
  })

  test('the question names open findings and unresolved threads, and counts no skipped check as passed', async () => {
    const { fake, pull, merge, questions } = await useReadyPull()
    const head = fake.headOf(pull)
    fake.addCheck(pull, { name: 'deploy', conclusion: 'SKIPPED' })
    fake.addThread(pull, 'Off by one.\nmethod: none')
    fake.addThread(pull, 'Settled.', { isResolved: true })
    const finding = { severity: 'blocker', file: 'src/a.ts', message: 'The retry never ends' }
    await merge({}, { openFindings: async (_cwd, commit) => (commit === head ? [finding] : []) })
    expect(questions[0].split('\n')).toEqual([
      'Merge this pull request on GitHub?',
      'Open review findings (1):',
      '- blocker src/a.ts: The retry never ends',
      'Unresolved review threads (1):',
      '- src/a.ts: Off by one. method: none',
      'repository: github.localhost/o/r',
      'number: 1',
      'title: feat: add a thing',
      'from branch: feature',
      `commit: ${head}`,
      'into branch: main',
      'method: squash',
      'checks: 1 passed, 1 skipped or neutral',
      'delete the branch on GitHub: yes',
    ])
  })

  test('the method is one that every ruleset allows', async () => {
    const { fake, pull, merge } = await useReadyPull()
    const parameters = { allowed_merge_methods: ['merge', 'rebase'] }
    fake.rules.set('main', [{ type: 'pull_request', parameters }, { type: 'required_linear_history' }])
    expect(blockersIn(await merge({ method: 'squash' }))).toEqual(['METHOD_NOT_ALLOWED'])
    await merge()
    expect(pull.merged.method).toBe('REBASE')
  })

  test('a plan without rulesets does not block', async () => {
    const { fake, merge } = await useReadyPull()
    fake.route(/\/rules\//, () => ({ status: 403, json: { message: 'Upgrade to GitHub Pro.' } }))
    expect(await merge()).toMatch(/^merged /)
  })

  test.for([
    [false, /^merged .*#2 uses it/s],
    [true, /^queued /],
  ] as const)('a stack is merged from the bottom, one at a time (queue: %s)', async ([mergeQueue, result]) => {
    const { fake, merge, questions } = await useReadyPull()
    fake.addCheck(fake.addPull({ head: 'top', base: 'feature' }))
    Object.assign(fake, { stacks: [[1, 2]], mergeQueue })
    expect(await merge({ number: 2 })).toMatch(/STACKED: .*Merge #1 first/)
    expect(questions).toEqual([])
    expect(await merge()).toMatch(result)
    expect(fake.pulls[1].state).toBe('OPEN')
  })

  test("a stacked merge that fails in the background gives GitHub's reason", async () => {
    const { fake, pull, merge } = await useReadyPull()
    fake.stacks = [[1]]
    fake.intercept = (request, answer) => answer().finally(() => request.isMutation && fake.push('feature'))
    expect(await merge()).toBe('MERGE_BLOCKED: Nothing was merged. The head has moved.')
    expect(pull.state).toBe('OPEN')
  })

  test('no checks is not ready unless allowed, and the method falls back to one the repository allows', async () => {
    const { fake, pull, merge } = await useReadyPull()
    fake.push('feature')
    fake.mergeMethods = ['rebase']
    expect(blockersIn(await merge())).toEqual(['NO_CHECKS'])
    await merge({ allowNoChecks: true })
    expect(pull.merged.method).toBe('REBASE')
  })

  test('it waits for GitHub to work out mergeability', async () => {
    const { fake, pull, merge } = await useReadyPull({ mergeable: 'UNKNOWN' })
    fake.intercept = async (request, answer) => {
      const reply = await answer()
      if (request.text.includes('mergeable')) pull.mergeable = 'MERGEABLE'
      return reply
    }
    expect(await merge()).toMatch(/^merged /)
  })

  test.for([
    ['a green push', (fake, pull) => [fake.push('feature'), fake.addCheck(pull)], 'PR_CHANGED'],
    ['a new base', (_fake, pull) => (pull.base = 'release'), 'PR_CHANGED'],
    ['a failed rerun', (fake, pull) => fake.addCheck(pull, { conclusion: 'FAILURE' }), 'MERGE_BLOCKED'],
  ] as const)('%s while the user decides stops the merge', async ([, change, code]) => {
    const { fake, pull, merge } = await useReadyPull()
    const user = approvingAfter(() => change(fake, pull))
    expect(await merge({}, user)).toMatch(new RegExp(`^${code}: `))
    expect(fake.mutations).toEqual([])
  })

  test.for([false, true])('a push after the last check is stopped by the pin (queue: %s)', async (mergeQueue) => {
    const { fake, pull, merge, events } = await useReadyPull()
    fake.mergeQueue = mergeQueue
    fake.intercept = (request, answer) => {
      if (request.isMutation) fake.push('feature')
      return answer()
    }
    expect(await merge()).toMatch(/^PR_CHANGED: /)
    expect([pull.state, pull.queued, events]).toEqual(['OPEN', false, []])
  })

  test('a merge queue gives queued, keeps the branch, and is joined once', async () => {
    const { fake, merge, events } = await useReadyPull()
    fake.mergeQueue = true
    expect(await merge()).toBe(`queued ${WEB}/pull/1\nIt is not merged yet, and its branch was kept.`)
    expect(await merge()).toMatch(/^queued .*\nAlready done/)
    expect(fake.tipOf('feature')).toBeDefined()
    expect(events).toHaveLength(1)
  })

  test('a retry of a merge gives its result', async () => {
    const { merge, events } = await useReadyPull()
    await merge()
    expect(await merge()).toMatch(/^merged .*\nAlready done/)
    expect(events).toHaveLength(1)
  })

  test.for([
    ['of a fork', { headOwner: 'stranger' }, (fake) => fake.push('feature'), 'belongs to a fork'],
    ['that is the default', { head: 'main', base: 'release' }, () => {}, 'default branch'],
    ['that GitHub protects', {}, (fake) => fake.protectedBranches.push('feature'), 'protected'],
    ['that the guard protects', { head: 'release/1' }, () => {}, 'protected'],
    ['under another pull request', {}, (fake) => fake.addPull({ head: 'top', base: 'feature' }), '#2 uses it'],
    ['with a second pull request', {}, (fake) => fake.addPull({ base: 'release' }), '#2 uses it'],
  ] as const)('a branch %s is kept', async ([, fields, prepare, reason]) => {
    const { fake, pull, merge } = await useReadyPull(fields)
    prepare(fake)
    expect(await merge({}, { guard: { protectedBranches: ['release/*'] } })).toMatch(new RegExp(`kept: .*${reason}`))
    expect(fake.tipOf(pull.head)).toBeDefined()
  })

  test.for([
    ['push', 'not merged'],
    ['deleteBranch', 'already gone'],
  ])('a %s on GitHub just after the merge', async ([action, note]) => {
    const { fake, merge } = await useReadyPull()
    fake.intercept = (request, answer) => answer().finally(() => request.isMutation && fake[action]('feature'))
    expect(await merge()).toContain(note)
    expect(fake.mutations).toHaveLength(1)
  })

  test('deleteBranch: false keeps it, and a refused deletion does not hide the merge', async () => {
    const { fake, merge } = await useReadyPull()
    await merge({ deleteBranch: false })
    expect(fake.tipOf('feature')).toBeDefined()

    fake.addCheck(fake.addPull({ head: 'second' }))
    fake.route(/^DELETE /, () => ({ status: 422, json: { message: 'Cannot delete' } }))
    expect(await merge({ number: 2 })).toMatch(/^merged .*may still exist.*Cannot delete/s)
  })
})
