import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { judgeOnGitHub } from '../../src/cli/gate/pull-request.ts'
import { FakeGitHub, TOKEN } from '../support/github/fake.ts'
import { describeEachGh } from '../support/github/versions.ts'
import { createBench } from './support.ts'

const POLICY_FILE = '.github/dsh-review-policy.json'
const POLICY = {
  trustedAuthors: ['Me'],
  requiredChecks: [{ name: 'test', appSlug: 'github-actions' }],
  sensitivePaths: ['keys/**'],
  alwaysTwoPaths: ['infra/**'],
}
const approval = (author, more) => ({ author, state: 'APPROVED', ...more })

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-')))
afterAll(() => rmSync(folder, { recursive: true, force: true }))

async function review({
  policy = JSON.stringify(POLICY),
  files = { 'app.js': 'fine()\n' },
  target = { base: 'main' },
}) {
  const bench = createBench(policy ? { [POLICY_FILE]: policy } : undefined, {}, mkdtempSync(join(folder, 'case-')))
  const base = bench.repo.git('rev-parse', 'HEAD')
  bench.repo.git('checkout', '-b', 'feature')
  bench.repo.commit('first', { 'first.js': 'x\n' })
  const sha = bench.repo.commit('work', files)
  const event = { pull_request: { number: 1, head: { sha } }, repository: { full_name: 'o/r' } }
  bench.repo.write({ '../event.json': JSON.stringify(event) })

  const { runId } = await bench.run({ mode: 'quick', ...target })
  const { project } = await bench.session()
  return { base, sha, project, request: target.base === 'main' ? {} : { runId } }
}

/** The gate only reads, so the cases that differ only on GitHub share one reviewed repository. */
let usual

describeEachGh('the gate on a pull request', (ghPath) => {
  /** A reviewed pull request that has all it needs. `judge` asks again. */
  async function submit(options) {
    const { base, sha, project, request } = await (options ? review(options) : (usual ??= review({})))
    const fake = await FakeGitHub.start()
    onTestFinished(() => fake.close())
    fake.branches.set('main', base).set('feature', sha)
    const pull = fake.addPull({ reviews: [approval('reviewer')] })
    fake.addCheck(pull)
    fake.route(/^GET \/repos\/o\/r\/collaborators\/(reviewer|second)\/permission$/, () => ({
      json: { permission: 'write' },
    }))

    const env = {
      ...fake.env,
      // As Windows spells it.
      Path: dirname(ghPath) + delimiter + process.env.PATH,
      HOME: folder,
      GH_TOKEN: '',
      GITHUB_TOKEN: TOKEN,
      GITHUB_EVENT_PATH: join(project.checkout.root, '../event.json'),
    }
    return { fake, pull, judge: (locale) => judgeOnGitHub(project, request, env, locale) }
  }

  const NO_APPROVAL = ['Human approvals of this commit: 0 of 1.']
  const NEEDS_TWO = ['Human approvals of this commit: 1 of 2.']
  const reviewBy = (fake, pull, permission, state = 'APPROVED') => {
    const user = { login: 'objector', type: 'User' }
    const review = { user, state, commit_id: fake.headOf(pull), author_association: 'MEMBER' }
    fake.route(/^GET \/repos\/o\/r\/pulls\/1\/reviews$/, () => ({ json: [review] }))
    if (permission)
      fake.route(/^GET \/repos\/o\/r\/collaborators\/objector\/permission$/, () => ({ json: { permission } }))
  }

  test.for([
    ['all that it needs', () => {}, []],
    ['a draft', (_, pull) => (pull.isDraft = true), ['The pull request is a draft.']],
    [
      'a newer, failed check',
      (fake, pull) => fake.addCheck(pull, { conclusion: 'FAILURE' }),
      [/"test" of github-actions: failure/],
    ],
    ['a newer, running check', (fake, pull) => fake.addCheck(pull, { status: 'IN_PROGRESS' }), [/not finished/]],
    ['a skipped check', (fake, pull) => fake.addCheck(pull, { conclusion: 'SKIPPED' }), [/skipped/]],
    ['the check from another app', (fake, pull) => (fake.checksOf(pull)[0].app = 'other'), [/missing/]],
    ['an unresolved thread', (fake, pull) => fake.addThread(pull, 'Why?'), ['Unresolved threads: 1.']],
    ["the author's own approval", (_, pull) => (pull.reviews = [approval('me')]), NO_APPROVAL],
    ["a bot's approval", (_, pull) => (pull.reviews = [approval('ci', { bot: true })]), NO_APPROVAL],
    [
      'an approval of an older commit',
      (_, pull) => (pull.reviews = [approval('reviewer', { commit: 'a'.repeat(40) })]),
      NO_APPROVAL,
    ],
    ['an approval by a member who can only read', (fake, pull) => reviewBy(fake, pull, 'read'), NO_APPROVAL],
    [
      'an approval by someone whom GitHub no longer knows',
      (fake, pull) => reviewBy(fake, pull, undefined),
      NO_APPROVAL,
    ],
    [
      'a request for changes by such a member',
      (fake, pull) => reviewBy(fake, pull, 'read', 'CHANGES_REQUESTED'),
      NO_APPROVAL,
    ],
    ['an approval by a member who can write', (fake, pull) => reviewBy(fake, pull, 'write'), []],
    ['a dismissed approval', (_, pull) => pull.reviews.push({ author: 'reviewer', state: 'DISMISSED' }), NO_APPROVAL],
    [
      'a request for changes on a later page, then a comment',
      (_, pull) =>
        pull.reviews.push(
          ...Array(100).fill(approval('reviewer')),
          { author: 'second', state: 'CHANGES_REQUESTED' },
          { author: 'second', state: 'COMMENTED' },
        ),
      ['Changes are requested by second.'],
    ],
    [
      'an untrusted author, and one person twice',
      (_, pull) => Object.assign(pull, { author: 'new', reviews: [approval('reviewer'), approval('reviewer')] }),
      NEEDS_TWO,
    ],
    ['a file in alwaysTwoPaths', (_, pull) => (pull.files = ['infra/main.tf']), NEEDS_TWO],
    ['a newer head', (fake) => fake.push('feature'), [/is not the reviewed commit/]],
    [
      'a push while it reads',
      (fake) => fake.route(/^GET \/repos\/o\/r\/pulls\/1\/files$/, () => (fake.push('feature'), { json: [] })),
      expect.arrayContaining(['The pull request changed while it was read.']),
    ],
  ])('with %s', async ([, arrange, reasons]) => {
    const { fake, pull, judge } = await submit()
    arrange(fake, pull)
    const expected = Array.isArray(reasons) ? reasons.map((reason) => expect.stringMatching(reason)) : reasons
    expect(await judge()).toMatchObject({ ok: reasons.length === 0, reasons: expected })
    expect(fake.mutations).toEqual([])
  })

  test.for([
    ['a sensitive path that GitHub does not list', { files: { 'keys/a': 'x' } }, /1 of 2/],
    ['a policy that the pull request rewrites', { files: { [POLICY_FILE]: '{}' } }, /1 of 2/],
    [
      'a policy that only the pull request has',
      { policy: '', files: { [POLICY_FILE]: JSON.stringify(POLICY) } },
      /base commit has no/,
    ],
    ['a review of only the last commit', { target: { base: 'HEAD~' } }, /merge base/],
    ['a review of the work tree', { target: {} }, /needs a review of commits/],
  ])('%s blocks', async ([, options, reason]) => {
    expect((await (await submit(options)).judge()).reasons).toEqual([expect.stringMatching(reason)])
  })

  test('a policy saved with CRLF and a byte-order mark is read', async () => {
    const { judge } = await submit({ policy: `\uFEFF${JSON.stringify(POLICY, null, 2).replaceAll('\n', '\r\n')}` })
    expect((await judge()).ok).toBe(true)
  })

  test.for([
    [{ ...POLICY, requiredChecks: [] }, /at requiredChecks/],
    [{ ...POLICY, alwaysTwoPath: [] }, /alwaysTwoPath/],
  ])('the policy %j is an error', async ([policy, message]) => {
    await expect((await submit({ policy: JSON.stringify(policy) })).judge()).rejects.toThrow(message)
  })

  test('in Chinese, so are the reasons', async () => {
    const { fake, pull, judge } = await submit()
    fake.addCheck(pull, { status: 'IN_PROGRESS' })
    expect((await judge('zh')).reasons).toEqual(['github-actions 的必需检查“test”：尚未完成。'])
  })

  test('a failure of GitHub is an error, never a pass', async () => {
    const { fake, judge } = await submit()
    fake.route(/check-runs$/, () => ({ status: 500, json: { message: 'Down' } }))
    await expect(judge()).rejects.toThrow(/500/)
  })
})
