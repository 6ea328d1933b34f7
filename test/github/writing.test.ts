import { expect, test } from 'vitest'
import { WEB } from '../support/github/state.ts'
import { describeEachGh } from '../support/github/versions.ts'
import { approvingAfter, useGitHub } from './support.ts'

const MARKER = /<!-- gitkeel:[0-9a-f]{24} -->/
const pullText = { title: 'feat: add a thing', body: 'Why.' }

describeEachGh('writing', (ghPath) => {
  test('a pull request is opened as it was shown', async () => {
    const { fake, text, questions, pushBranch } = await useGitHub(ghPath)
    pushBranch('fix/中文#1')
    const args = { title: '--web $(id) "x"', body: '@a.txt\n', draft: true }

    expect(await text('gh_pr_create', args)).toBe(`created ${WEB}/pull/1`)
    expect(fake.pulls).toMatchObject([{ title: args.title, body: args.body, head: 'fix/中文#1', isDraft: true }])
    expect(questions[0].split('\n')).toEqual([
      'Open this pull request on GitHub?',
      'repository: github.localhost/o/r',
      'from branch: fix/中文#1',
      'into branch: main',
      'draft: yes',
      `title: ${args.title}`,
      'body:',
      '@a.txt',
      '',
    ])
  })

  test.for([
    ['git switch -c unpushed', 'BRANCH_NOT_PUSHED'],
    ['git commit --allow-empty -m "fix: more"', 'BRANCH_NOT_PUSHED'],
    ['git switch --detach', 'BRANCH_NOT_PUSHED'],
    ['git switch --orphan empty', 'BRANCH_NOT_PUSHED'],
    ['git switch main && git push -u origin main && git switch -c tracking --track origin/main', 'BRANCH_NOT_PUSHED'],
    ['git switch main && git push origin main', 'INVALID_INPUT'],
  ])('no pull request after `%s`', async ([script, code]) => {
    const { text, questions, repo, pushBranch } = await useGitHub(ghPath)
    pushBranch()
    repo.sh(script)
    expect(await text('gh_pr_create', pullText)).toMatch(new RegExp(`^${code}: `))
    expect(questions).toEqual([])
  })

  test('a refusal by GitHub says which field it was', async () => {
    const { fake, text, pushBranch } = await useGitHub(ghPath)
    pushBranch()
    const user = approvingAfter(() => fake.deleteBranch('main'))
    expect(await text('gh_pr_create', pullText, user)).toMatch(/^GH_FAILED: .*base.*invalid/s)
  })

  test.for([
    ['gh_pr_create', 'no such base', { ...pullText, base: 'missing' }, () => {}, 'NOT_FOUND: .*"missing"'],
    [
      'gh_pr_create',
      'no new commit',
      pullText,
      (fake) => fake.branches.set('main', fake.tipOf('feature')),
      'NOT_POSSIBLE: .*no commit',
    ],
    ['gh_pr_create', 'an archive', pullText, (fake) => (fake.settings.isArchived = true), 'NOT_POSSIBLE: .*archived'],
    ['gh_pr_update', 'no such base', { number: 1, base: 'missing' }, () => {}, 'NOT_FOUND: .*"missing"'],
    [
      'gh_pr_update',
      'a stack',
      { number: 1, base: 'feature' },
      (fake) => fake.stacks.push([1]),
      'NOT_POSSIBLE: .*stack',
    ],
    [
      'gh_pr_update',
      'a merged one',
      { number: 1, state: 'open' },
      (fake) => (fake.pulls[0].state = 'MERGED'),
      'NOT_POSSIBLE: .*MERGED',
    ],
    [
      'gh_pr_update',
      'a closed one',
      { number: 1, draft: true },
      (fake) => (fake.pulls[0].state = 'CLOSED'),
      'NOT_POSSIBLE: .*CLOSED',
    ],
    [
      'gh_pr_comment',
      'a lock',
      { number: 1, body: 'x' },
      (fake) => [(fake.pulls[0].locked = true), (fake.settings.viewerPermission = 'READ')],
      'NOT_POSSIBLE: .*locked',
    ],
    [
      'gh_pr_merge',
      'no permission',
      { number: 1, allowNoChecks: true },
      (fake) => (fake.settings.viewerPermission = 'READ'),
      'MERGE_BLOCKED: .*NO_PERMISSION',
    ],
    [
      'gh_issue_create',
      'an unknown label',
      { title: 't', labels: ['BUG', 'nope'] },
      () => {},
      'NOT_FOUND: .*labels ."nope". *. It has ."bug"',
    ],
    [
      'gh_issue_create',
      'issues off',
      { title: 't' },
      (fake) => (fake.settings.hasIssuesEnabled = false),
      'NOT_POSSIBLE: .*turned off',
    ],
  ] as const)('%s asks nobody when GitHub would refuse: %s', async ([tool, , args, prepare, refusal]) => {
    const { fake, text, questions, pushBranch } = await useGitHub(ghPath)
    pushBranch()
    fake.addPull({ head: 'other' })
    prepare(fake)
    expect(await text(tool, args)).toMatch(new RegExp(`^${refusal}`, 's'))
    expect(questions).toEqual([])
  })

  test("a fork with the repository's own owner is named", async () => {
    const { fake, call, repo } = await useGitHub(ghPath)
    repo.sh('git switch -c forked && git remote add zfork http://github.localhost/o/fork.git')
    fake.branches.set('o:forked', repo.commit('feat: more'))
    await call('gh_pr_create', pullText)
    expect(JSON.parse(fake.mutations[0].text)).toMatchObject({ head: 'o:forked', head_repo: 'o/fork' })
  })

  test('an issue takes a comment too', async () => {
    const { fake, text } = await useGitHub(ghPath)
    const issue = fake.addIssue()
    expect(await text('gh_pr_comment', { number: 1, body: 'Seen.' })).toMatch(/^commented /)
    expect(issue.comments).toMatchObject([{ body: expect.stringMatching(/^Seen\./) }])
  })

  test('a branch pushed under another name, or to a fork, is found there', async () => {
    const { fake, call, repo } = await useGitHub(ghPath)
    repo.sh('git switch -c local && git commit --allow-empty -m x && git push -u origin local:published')
    await call('gh_pr_create', pullText)

    repo.sh('git switch -c forked && git remote add mine http://github.localhost/me/r.git')
    fake.branches.set('me:forked', repo.commit('feat: more'))
    await call('gh_pr_create', pullText)
    expect(fake.pulls.map((pull) => `${pull.headOwner}:${pull.head}`)).toEqual(['o:published', 'me:forked'])
  })

  test("a second pull request for a branch names the first, and a stranger's fork is not one", async () => {
    const { fake, text, pushBranch } = await useGitHub(ghPath)
    pushBranch()
    fake.addPull({ headOwner: 'stranger' })
    expect(await text('gh_pr_create', pullText)).toBe(`created ${WEB}/pull/2`)
    expect(await text('gh_pr_create', pullText)).toBe(`created ${WEB}/pull/2\nAlready done; nothing was sent.`)
    expect(await text('gh_pr_create', { ...pullText, body: 'Other.' })).toMatch(/^PR_EXISTS: .*\/pull\/2/)
  })

  test("the guard's rule pr denies, joins the question, or is off", async () => {
    const { fake, text, questions, pushBranch } = await useGitHub(ghPath)
    pushBranch()
    const blank = { ...pullText, body: ' ' }
    const guard = { prInstructions: 'Say why.' }
    expect(await text('gh_pr_create', blank, { guard })).toMatch(/^PR_CONVENTION: .*body.*Say why\.$/s)
    expect(questions).toEqual([])

    await text('gh_pr_create', blank, { guard: { rules: { pr: 'ask' } } })
    expect(questions).toEqual([expect.stringMatching(/^Open this pull request on GitHub\?\n- .*body/)])

    expect(await text('gh_pr_update', { number: 1, body: '' })).toMatch(/^PR_CONVENTION: /)
    await text('gh_pr_update', { number: 1, body: '' }, { guard: { requirePrBody: false } })
    expect(fake.pulls[0].body).toBe('')
    expect(questions[1]).toMatch(/\nbody:\n$/)
  })

  test("the project's required sections bind a new body, and no other change", async () => {
    const { fake, text, repo } = await useGitHub(ghPath)
    repo.write({ '.gitkeel.json': JSON.stringify({ pr: { requiredSections: ['Testing'] } }) })
    fake.addPull()
    expect(await text('gh_pr_update', { number: 1, body: 'Other.' })).toMatch(/^PR_CONVENTION: .*## Testing/s)
    expect(await text('gh_pr_update', { number: 1, title: 'fix: other' })).toMatch(/^updated /)
    expect(await text('gh_pr_update', { number: 1, body: '## Testing\nBy hand.' })).toMatch(/^updated /)
  })

  test('an update sends only what differs, and can be undone and done again', async () => {
    const { fake, text, questions } = await useGitHub(ghPath)
    const pull = fake.addPull({ isDraft: true })
    const change = { number: 1, title: 'fix: new', body: pull.body, draft: false }

    expect(await text('gh_pr_update', change)).toBe(`updated ${WEB}/pull/1`)
    expect(questions[0]).toMatch(/number: 1\ntitle: fix: new\ndraft: no$/)
    expect(pull).toMatchObject({ title: 'fix: new', isDraft: false })
    expect(await text('gh_pr_update', change)).toContain('Already done')

    await text('gh_pr_update', { number: 1, draft: true })
    expect(pull.isDraft).toBe(true)
    await text('gh_pr_update', change)
    fake.push('next')
    await text('gh_pr_update', { number: 1, state: 'closed', base: 'next' })
    expect(pull).toMatchObject({ isDraft: false, state: 'CLOSED', base: 'next' })
  })

  test('the longest text of shell syntax and Chinese arrive unchanged, as shown', async () => {
    const { fake, call, questions, pushBranch } = await useGitHub(ghPath)
    pushBranch()
    const body = '$(touch x) `id` "\'\\;|&<>*${HOME} %s\r\n中文，测试 '.repeat(3000).slice(0, 65_493)

    await call('gh_pr_create', { ...pullText, body })
    await call('gh_pr_comment', { number: 1, body })
    await call('gh_issue_create', { title: 'Long', body })
    const sent = [fake.pulls[0].body, fake.pulls[0].comments[0].body, fake.issues[0].body]
    expect(sent.map((text) => text.slice(0, body.length) === body)).toEqual([true, true, true])
    expect(sent.map((text, index) => questions[index].endsWith(`\nbody:\n${text}`))).toEqual([true, true, true])
    expect((await call('gh_pr_view', { number: 1 })).pr.body).toHaveLength(65_493)
    expect(sent[1]).toHaveLength(65_536)
  })

  test('a comment on a pull request that does not exist asks nobody', async () => {
    const { text, questions } = await useGitHub(ghPath)
    expect(await text('gh_pr_comment', { number: 9, body: 'Hello' })).toMatch(/^NOT_FOUND: /)
    expect(questions).toEqual([])
  })

  test('a thread is answered, then resolved; or both at once', async () => {
    const { fake, text } = await useGitHub(ghPath)
    const pull = fake.addPull()
    const [first, second] = [fake.addThread(pull, 'Why?'), fake.addThread(pull, 'Typo.')]

    expect(await text('gh_pr_comment', { number: 1, thread: first.id, body: 'Because.' })).toMatch(/^commented /)
    expect(first).toMatchObject({ isResolved: false, comments: [{}, { body: expect.stringMatching(/^Because\./) }] })
    expect(await text('gh_pr_comment', { number: 1, thread: first.id, resolve: true })).toMatch(/^resolved /)
    await text('gh_pr_comment', { number: 1, thread: second.id, body: 'Fixed.', resolve: true })
    expect(pull.threads).toMatchObject(Array(2).fill({ isResolved: true, comments: { length: 2 } }))
  })

  test('a reply stands when resolving is refused', async () => {
    const { fake, text } = await useGitHub(ghPath)
    const thread = fake.addThread(fake.addPull(), 'Why?')
    fake.intercept = (request, answer) =>
      request.text.includes('resolveReviewThread') ? { json: { errors: [{ message: 'Not permitted' }] } } : answer()
    const args = { number: 1, thread: thread.id, body: 'Because.', resolve: true }
    expect(await text('gh_pr_comment', args)).toMatch(/^commented .*may still be open.*Not permitted/s)
  })

  test("another pull request's thread is not found", async () => {
    const { fake, text } = await useGitHub(ghPath)
    fake.addPull()
    const thread = fake.addThread(fake.addPull({ head: 'other' }), 'Why?')
    expect(await text('gh_pr_comment', { number: 1, thread: thread.id, body: 'x' })).toMatch(/^NOT_FOUND: /)
    expect(fake.mutations).toEqual([])
  })

  test('an issue needs no body, and a label may hold a comma or a quote', async () => {
    const { fake, text } = await useGitHub(ghPath)
    const labels = ['a,b', 'say "hi"', 'bug']
    fake.labels = [...labels, 'a', 'b']
    expect(await text('gh_issue_create', { title: 'It breaks', labels })).toBe(`created ${WEB}/issues/1`)
    expect(fake.issues).toMatchObject([{ title: 'It breaks', labels, body: expect.stringMatching(MARKER) }])
  })

  test('an unknown label is named, creates nothing and does not use up the key', async () => {
    const { fake, text } = await useGitHub(ghPath)
    const args = { title: 't', idempotencyKey: 'k' }
    expect(await text('gh_issue_create', { ...args, labels: ['nope'] })).toMatch(/^NOT_FOUND: .*nope/s)
    expect(fake.issues).toEqual([])
    expect(await text('gh_issue_create', { ...args, labels: ['bug'] })).toMatch(/^created /)
  })
})
