import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ghEnvironment } from '../../src/github/gh/environment.ts'
import { findExecutable } from '../../src/repo/executable.ts'
import { TOKEN } from '../support/github/fake.ts'
import { describeEachGh } from '../support/github/versions.ts'
import { githubToken } from '../support/secrets.ts'
import { never, useGitHub } from './support.ts'

/** These are refused before gh starts, so they pass on a machine that has none. */
const NO_GH = 'no-such-gh'

test.for([
  ['gh_pr_list', 'limit', { limit: 51 }],
  ['gh_pr_list', 'state', { state: '--web' }],
  ['gh_pr_list', '"repo"', { repo: 'other/repo' }],
  ['gh_pr_list', 'not an existing directory', { cwd: 'a.txt' }],
  ['gh_pr_list', 'not an existing directory', { cwd: 'missing' }],
  ['gh_pr_view', 'number', { number: -1 }],
  ['gh_pr_view', 'number', { number: '1; ls' }],
  ['gh_pr_checks', 'waitSeconds', { waitSeconds: 3601 }],
  ['gh_pr_create', 'title', { title: ' ', body: 'b' }],
  ['gh_pr_create', 'one line', { title: 'a\nbase: other', body: 'b' }],
  ['gh_pr_create', '256', { title: 'x'.repeat(257), body: 'b' }],
  ['gh_pr_update', 'at least one', { number: 1 }],
  ['gh_pr_comment', 'body', { number: 1 }],
  ['gh_pr_comment', 'blank', { number: 1, body: ' \n' }],
  ['gh_pr_comment', 'thread', { number: 1, resolve: true }],
  ['gh_pr_comment', '65493', { number: 1, body: 'x'.repeat(65_494) }],
  ['gh_pr_create', '65536', { title: 't', body: 'x'.repeat(65_537) }],
  ['gh_issue_create', 'credential', { title: 't', body: `key: ${githubToken}` }],
  ['gh_pr_comment', 'GitHub token', { number: 1, body: `GH_TOKEN=${TOKEN}` }],
  ['gh_issue_create', '50', { title: 't', labels: Array(51).fill('bug') }],
] as const)('%s is invalid: %s', async ([tool, cause, args]) => {
  const { text } = await useGitHub(NO_GH)
  expect(await text(tool, args)).toMatch(new RegExp(`^INVALID_INPUT: .*${cause}`))
})

test.for(['..', '../missing', '../repo-sibling', 'sub/../..', 'out', 'out/repo-sibling', '/'])(
  'cwd %s escapes, in either language',
  async (cwd) => {
    const { text, repo, home } = await useGitHub(NO_GH)
    mkdirSync(join(home, 'repo-sibling'))
    symlinkSync(home, join(repo.path, 'out'))
    expect(await text('gh_pr_list', { cwd })).toMatch(/^CWD_ESCAPE: .*outside the workspace/)
    expect(await text('gh_issue_create', { cwd, title: 't' }, { locale: 'zh' })).toMatch(/^CWD_ESCAPE: .*工作区之外/)
  },
)

test('a session that the host has moved out of its workspace works there', async () => {
  const { text, home } = await useGitHub(NO_GH)
  mkdirSync(join(home, 'workspace'))
  expect(await text('gh_pr_list', {}, { workspace: join(home, 'workspace') })).toMatch(/^GH_MISSING: /)
})

test('a missing gh', async () => {
  const { text } = await useGitHub(NO_GH)
  expect(await text('gh_pr_list')).toMatch(/^GH_MISSING: .*install the GitHub CLI/)
})

test("a gh among the checkout's files is never run", async () => {
  const { text, repo, env } = await useGitHub(NO_GH)
  writeFileSync(join(repo.path, NO_GH), '#!/bin/sh\n', { mode: 0o755 })
  const gh = { path: NO_GH, env: { ...env, PATH: `.:${env.PATH}` } }
  expect(await text('gh_pr_list', {}, { gh })).toMatch(/^GH_MISSING: /)
})

test('gh gets its own tokens and no other secret', () => {
  const kept = { PATH: '/bin', GH_TOKEN: 'a', GITHUB_ENTERPRISE_TOKEN: 'b', GIT_CONFIG_KEY_0: 'safe.directory' }
  const env = ghEnvironment({ ...kept, DEEPSEEK_API_KEY: 'c', npm_token: 'd', DB_PASSWORD: 'e', GH_REPO: 'other/repo' })
  expect(env).toEqual({ ...kept, GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' })
})

describeEachGh('errors', (ghPath) => {
  test.for([
    ['GH_RATE_LIMIT', 'HTTP 403', { status: 403, json: { message: 'API rate limit exceeded for user ID 1.' } }],
    ['GH_RATE_LIMIT', 'GraphQL', { json: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] } }],
    ['GH_UNREACHABLE', 'HTTP 502', { status: 502, text: 'Bad gateway' }],
    ['GH_UNREACHABLE', 'a dropped connection', 'drop'],
    ['GH_FORBIDDEN', 'HTTP 403', { status: 403, json: { message: 'Resource not accessible by integration' } }],
    ['GH_BAD_JSON', 'a reply of another shape', { json: { data: { repository: { nameWithOwner: '' } } } }],
  ] as const)('%s for %s', async ([code, , reply]) => {
    const { fake, call } = await useGitHub(ghPath)
    fake.intercept = async () => reply
    await expect(call('gh_pr_list')).rejects.toMatchObject({ code, message: expect.stringMatching(`^${code}: `) })
  })

  test.for(['', 'a-revoked-token'])('GH_AUTH for the token "%s"', async (GH_TOKEN) => {
    const { text, env } = await useGitHub(ghPath)
    const gh = { path: ghPath, env: { ...env, GH_TOKEN } }
    expect(await text('gh_pr_list', {}, { gh })).toMatch(/^GH_AUTH: .*gh auth login/)
  })

  test.for(['switch --create new', 'switch --detach'])('after git %s, checks need a number', async (command) => {
    const { text, repo } = await useGitHub(ghPath)
    repo.git(...command.split(' '))
    expect(await text('gh_pr_checks')).toMatch(/^NOT_FOUND: .*Give `number`/)
  })

  test('a missing git is named', async () => {
    const { text, env, home } = await useGitHub(ghPath)
    const gh = { path: findExecutable(ghPath, env), env: { ...env, PATH: home } }
    expect(await text('gh_pr_list', {}, { gh })).toMatch(/^NO_REPOSITORY: gh needs git/)
  })

  test('GH_TIMEOUT for a server that never answers', async () => {
    const { fake, text, caller } = await useGitHub(ghPath)
    fake.intercept = never
    expect(await text('gh_pr_list', {}, { gh: { ...caller.gh, timeoutMs: 200 } })).toMatch(/^GH_TIMEOUT: .*0\.2 s/)
  })

  test('GH_OUTPUT_CUT for output past the limit, which is never parsed', async () => {
    const { fake, text } = await useGitHub(ghPath)
    fake.addIssue({ body: 'x'.repeat(17 * 2 ** 20) })
    expect(await text('gh_issue_view', { number: 1 })).toMatch(/^GH_OUTPUT_CUT: .*Ask for less/)
  })

  test('NO_REPOSITORY without a remote, and outside a checkout', async () => {
    const { text, repo, home } = await useGitHub(ghPath)
    repo.git('remote', 'remove', 'origin')
    expect(await text('gh_pr_list')).toMatch(/^NO_REPOSITORY: /)
    expect(await text('gh_pr_list', {}, { workspace: home, directory: home })).toMatch(/^NO_REPOSITORY: /)
  })

  test('NO_REPOSITORY without git', async () => {
    const { text, env } = await useGitHub(ghPath)
    const gh = { path: findExecutable(ghPath, env), env: { ...env, PATH: '' } }
    expect(await text('gh_pr_list', {}, { gh })).toMatch(/^NO_REPOSITORY: .*git executable/s)
  })

  test('a cwd inside the workspace may be a symlink, or begin with two dots', async () => {
    const { call, repo } = await useGitHub(ghPath)
    mkdirSync(join(repo.path, '..目录'))
    symlinkSync('..目录', join(repo.path, 'link'))
    expect((await call('gh_pr_list', { cwd: 'link' })).cwd).toBe(join(repo.path, '..目录'))
  })

  test('a token is in no result or error, whatever the debugging variables say', async () => {
    const { fake, text, env } = await useGitHub(ghPath)
    fake.addPull({ body: `Leaked: ${TOKEN} ${githubToken}` })
    const gh = { path: ghPath, env: { ...env, GH_DEBUG: 'api', GH_FORCE_TTY: '80', CLICOLOR_FORCE: '1' } }
    expect(await text('gh_pr_view', { number: 1 }, { gh })).toContain('Leaked: *** ***')

    fake.intercept = () => ({ status: 400, json: { message: `Refused ${TOKEN}` } })
    expect(await text('gh_pr_view', { number: 1 }, { gh })).toMatch(
      /^GH_FAILED: gh failed.\nHTTP 400: Refused \*\*\* \S+$/,
    )
  })

  test("no program that the checkout's configuration names is run", async () => {
    const { fake, call, repo, home, pushBranch } = await useGitHub(ghPath)
    pushBranch()
    const trace = join(home, 'trace')
    writeFileSync(trace, '')
    repo.git('config', 'core.fsmonitor', `echo ran >> '${trace}'; false`)

    await call('gh_pr_create', { title: 'feat: x', body: 'Why.' })
    fake.addCheck(fake.pulls[0])
    await call('gh_pr_checks')
    await call('gh_pr_merge', { number: 1 })
    expect(readFileSync(trace, 'utf8')).toBe('')
  })
})
