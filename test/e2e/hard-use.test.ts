// All the parts together in the real host, in the places and states that each finds awkward.
import { appendFileSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execaSync } from 'execa'
import { expect, test, vi } from 'vitest'
import { reviewers, switchRow, useHost } from '../dsh/support.ts'
import { useHostWithGitHub } from '../support/github/host.ts'
import { describeEachGh } from '../support/github/versions.ts'
import { bash } from '../support/model.ts'
import { createRepository } from '../support/repository.ts'

const OPTIONS = { plugin: 'packed', scripts: reviewers }
const DEFECT = 'second() // BUG'
const review = { tool: 'review_run', args: { mode: 'quick' } }
const newIssue = { tool: 'gh_issue_create', args: { title: 'It breaks' } }
const ADD_SUBMODULE = 'git clone . ../lib && git -c protocol.file.allow=always submodule add "$PWD/../lib" lib'

/** Gives the host a repository with one commit, and no sandbox. */
function prepare(host) {
  host.permit('danger-full-access-ask')
  return createRepository({ 'app.js': 'first()\n' }, host.dir)
}

const addDefect = (folder) => appendFileSync(join(folder, 'app.js'), `${DEFECT}\n`)
const findingsIn = (result) => JSON.parse(result).postable.map(({ anchor }) => anchor)

test.for([
  { place: 'a repository with no commit', setUp: 'git update-ref -d HEAD', folder: '.' },
  { place: 'a detached head', setUp: 'git checkout --detach', folder: '.' },
  { place: 'a repository with a submodule', setUp: `${ADD_SUBMODULE} && git commit -m lib`, folder: '.' },
  { place: 'a submodule', setUp: ADD_SUBMODULE, folder: 'lib' },
  { place: 'a linked worktree', setUp: 'git worktree add ../linked', folder: '../linked' },
])('in $place, unsaved work is reviewed, kept and committed', async ({ setUp, folder }) => {
  const host = await useHost(OPTIONS)
  prepare(host).sh(setUp)
  const cwd = join(host.repo, folder)
  addDefect(cwd)
  const session = await host.openSession(cwd)
  session.permit('danger-full-access-ask')
  const asked = host.answer('rejected')

  const commit = (message) => bash(`git -c user.name=T -c user.email=t@example.com commit -am '${message}'`)
  const reset = bash('git reset --hard')
  const [reviewed, , denied, , quiet] = await session.run(review, reset, commit('oops'), commit('feat: more'), reset)
  expect(findingsIn(reviewed)).toEqual([DEFECT])
  expect(asked.map(({ reason }) => reason)).toEqual([expect.stringMatching(/\[discard\].*app\.js/s)])
  expect(denied).toContain('[commit]')
  expect(quiet).toMatch(/HEAD is now at \w+ feat: more/)
  expect(readFileSync(join(cwd, 'app.js'), 'utf8')).toContain(DEFECT)
})

test('two sessions review two worktrees of one repository at once', async () => {
  const host = await useHost(OPTIONS)
  prepare(host).sh('git worktree add ../linked && echo "other() // BUG" >> ../linked/app.js')
  addDefect(host.repo)
  const other = await host.openSession(join(host.dir, 'linked'))
  const results = await Promise.all([host.run(review), other.run(review)])
  expect(results.flat().map(findingsIn)).toEqual([[DEFECT], ['other() // BUG']])
})

test('a review that a reload cuts short is finished after it', async () => {
  const host = await useHost(OPTIONS)
  addDefect(prepare(host).path)
  const working = Promise.withResolvers()
  host.model.scripts['# Review task'] = () => new Promise(() => working.resolve())
  const interrupted = host.run(review)
  await working.promise
  await switchRow(host, true)
  expect((await interrupted)[0]).not.toContain('"status":"complete"')
  expect(host.ctx.agents.list()).toEqual([host.agent])

  await switchRow(host, false)
  Object.assign(host.model.scripts, reviewers)
  expect(findingsIn((await host.run(review))[0])).toEqual([DEFECT])
})

test('without git, each part names it, and other commands run', async () => {
  const host = await useHost(OPTIONS)
  prepare(host)
  const onlyBash = join(host.dir, 'bin')
  mkdirSync(onlyBash)
  symlinkSync(execaSync('bash', ['-c', 'command -v bash']).stdout, join(onlyBash, 'bash'))
  const asked = host.answer('rejected')
  vi.stubEnv('PATH', onlyBash)
  const results = await host.run(review, bash('git reset --hard'), bash('git push -f'), bash('echo fine'))
  vi.unstubAllEnvs()
  expect(asked[0].reason).toContain('git is not on PATH')
  expect(results).toEqual([
    expect.stringMatching(/^Error: .*git is not on PATH/),
    expect.stringContaining('[discard]'),
    expect.stringContaining('[force-push]'),
    'fine\n',
  ])
})

describeEachGh('with a state folder that cannot be written', (ghPath) => {
  test('the guard holds, the tools name the folder and do nothing, and all works once it is mended', async () => {
    const { host, fake } = await useHostWithGitHub(ghPath, OPTIONS)
    addDefect(prepare(host).path)
    host.answer('allowed-once')
    const state = join(host.home, 'plugins')
    writeFileSync(state, 'a file where the folder should be')
    expect(await host.run(review, newIssue, bash('git push -f'))).toEqual([
      expect.stringContaining(`Cannot write to the review ledger in ${state}`),
      expect.stringMatching(new RegExp(`STATE_UNAVAILABLE.*${state}`)),
      expect.stringContaining('[force-push]'),
    ])
    expect(fake.mutations).toEqual([])

    rmSync(state)
    expect(findingsIn((await host.run(review, newIssue))[0])).toEqual([DEFECT])
    expect(fake.issues).toHaveLength(1)
  })
})
