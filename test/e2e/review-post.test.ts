// `gitkeel review --pr` and `--post`, through real gh and git, against a fake GitHub.
import { cpSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { startEndpoint } from '../review/endpoint.ts'
import { quoteOf } from '../review/reviewer.ts'
import { around, numbers } from '../review/support.ts'
import { newUser } from '../support/cli-user.ts'
import { FakeGitHub } from '../support/github/fake.ts'
import { WEB } from '../support/github/state.ts'
import { describeEachGh } from '../support/github/versions.ts'
import { codeBlocks, readPage } from '../support/manual.ts'
import { packed } from '../support/packed.ts'
import { temporaryDirectory } from '../support/repository.ts'

/** Pull request 1 adds a defect to app.js. The fake keeps the reviews that it is sent. */
async function setUp(ghPath) {
  const [user, endpoint, fake] = await Promise.all([newUser(), startEndpoint(), FakeGitHub.start()])
  onTestFinished(() => fake.close())
  const repo = user.repository
  fake.connect(repo.path)
  repo.commit('feat: start', { 'app.js': numbers(20), 'caller.js': 'call()\n' })
  repo.git('checkout', '-b', 'feature')
  repo.commit('feat: divide', { 'app.js': around('divide(total, count) // BUG') })
  repo.git('push', '--set-upstream', 'origin', 'main', 'feature')
  fake.addPull({ body: 'Splits the bill.' })

  const reviews = []
  const patchOf = (path) => repo.git('diff', `main...${fake.tipOf('feature')}`, '--', path).replace(/^[^]*?^@@/m, '@@')
  const at = (method, list) => new RegExp(`^${method} /repos/o/r/pulls/1/${list}$`)
  fake.route(at('GET', 'files'), () => ({ json: [{ filename: 'app.js', patch: patchOf('app.js') }] }))
  fake.route(at('GET', 'reviews'), () => ({ json: reviews }))
  fake.route(at('GET', 'comments'), () => ({ json: reviews.flatMap(({ comments }) => comments) }))
  fake.route(at('POST', 'reviews'), ({ text }) => ({ json: { id: reviews.push(JSON.parse(text)), html_url: WEB } }))

  const PATH = [dirname(ghPath), dirname((await packed()).bin('gitkeel')), process.env.PATH].join(delimiter)
  const env = { ...fake.env, PATH, GITKEEL_BASE_URL: endpoint.url, GITKEEL_MODEL: 'scripted' }
  /** With a new ledger each time, as in CI. */
  const review = (...args) => user.run('gitkeel', ['review', '--state-dir', temporaryDirectory(), ...args], { env })
  return { user, repo, endpoint, fake, reviews, env, review }
}

describeEachGh('a pull request', (ghPath) => {
  test('gets one review that only comments, and each finding once', async () => {
    const { repo, endpoint, fake, reviews, review } = await setUp(ghPath)
    const words = { kind: 'correctness', severity: 'important', message: 'Ask @someone, see ![x](y).' }
    const suggestion = { startLine: 10, endLine: 11, text: 'line(10)\n\tdivide(total, count || 1)' }
    endpoint.twists.find = ({ findings }, { lens, rows }) => ({
      findings: [
        ...findings.map((finding) => ({ ...finding, ...(finding.line === 11 && { suggestion }) })),
        ...(lens === 'state' ? [{ ...words, file: 'caller.js', line: 1, anchor: 'call()' }] : []),
        ...(lens === 'breaking' ? [{ ...words, ...quoteOf(rows.find(({ line }) => line === 12)) }] : []),
      ],
    })
    expect(await review('--post')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Findings posted: 3') })
    expect(endpoint.requests[0].body.messages[1].content).toContain('Splits the bill.')
    expect(reviews).toMatchObject([
      {
        event: 'COMMENT',
        commit_id: fake.tipOf('feature'),
        // Its line is in no hunk, and GitHub would refuse the whole review for it.
        body: expect.stringMatching(/Review gate: blocked.*`caller\.js:1`.*Ask `@someone`, see !\\\[x/s),
        comments: [
          {
            path: 'app.js',
            side: 'RIGHT',
            start_line: 10,
            line: 11,
            body: expect.stringContaining(`\`\`\`suggestion\n${suggestion.text}\n\`\`\``),
          },
          { path: 'app.js', line: 12 },
        ],
      },
    ])
    expect(await review('--pr', '1', '--post')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('no new finding'),
    })

    repo.sh('echo "more() // BUG" >> app.js; git commit -qam "feat: more"; git push -q')
    await review('--pr', `${WEB}/pull/1`, '--post')
    expect(reviews.slice(1)).toMatchObject([{ comments: [{ line: 22 }], body: expect.not.stringContaining('caller') }])
    expect(fake.mutations).toHaveLength(2)
  })

  test("is fetched and reviewed by the manual's workflow, which checks none of it out", async () => {
    const { user, repo, fake, reviews, env } = await setUp(ghPath)
    repo.sh('git checkout -q main; git branch -qD feature; git update-ref -d refs/remotes/origin/feature')
    repo.sh('git reflog expire --expire=now --all; git gc -q --prune=now')
    // The fake speaks no git, so the first remote that names the repository leads to its bare copy.
    const mirror = join(temporaryDirectory(), 'o/r.git')
    cpSync(fake.bare, mirror, { recursive: true })
    repo.sh(`git remote remove origin; git remote add mirror '${mirror}'; git remote add origin ${WEB}.git`)
    fake.route(/^GET \/repos\/o\/r\/pulls\/1\/files$/, () => ({
      json: [{ filename: 'app.js', patch: '@@ -8,6 +8,7 @@' }],
    }))

    const { steps } = parse(codeBlocks(readPage('docs/review.md'), 'yaml')[0]).jobs.review
    const result = await user.run('bash', ['-ec', steps.at(-1).run], { env: { ...env, PR: '1' } })
    expect(result).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('app.js:11') })
    expect(reviews).toMatchObject([{ comments: [{ line: 11 }] }])
    expect(repo.git('status', '--short', '--branch')).toBe('## main')
  })

  test('gets no claim that the voters never saw', async () => {
    const { endpoint, fake, review } = await setUp(ghPath)
    endpoint.script = ({ stage }) => (stage === 'verify' ? { status: 402, error: 'Insufficient Balance' } : undefined)
    expect(await review('--post')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('Unverified: It goes'),
    })
    expect(fake.mutations).toEqual([])
  })

  test('that moves during the review gets nothing, and one that does not exist is named', async () => {
    const { repo, endpoint, fake, review } = await setUp(ghPath)
    endpoint.twists.verify = () => void repo.sh('git commit -q --allow-empty -m "chore: more"; git push -q')
    expect(await review('--post', '--mode=quick')).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining('app.js:11'),
      stderr: expect.stringContaining('Nothing was posted'),
    })
    expect(fake.mutations).toEqual([])
    expect(await review('--pr', '7')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/^gitkeel: NOT_FOUND/),
    })
  })
})
