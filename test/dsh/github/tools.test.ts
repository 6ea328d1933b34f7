import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { gitHubTools } from '../../../src/github/tools.ts'
import { FakeGitHub, TOKEN } from '../../support/github/fake.ts'
import { useHostWithGitHub } from '../../support/github/host.ts'
import { WEB } from '../../support/github/state.ts'
import { describeEachGh } from '../../support/github/versions.ts'
import { createWorld, runHeadless } from '../../support/host-world.ts'
import { bash } from '../../support/model.ts'
import { createRepository, temporaryDirectory } from '../../support/repository.ts'
import { readPage } from '../../support/manual.ts'

const newIssue = { tool: 'gh_issue_create', args: { title: 'It breaks', body: 'Details.' } }

const toolNames = gitHubTools.map(({ name }) => name)

describeEachGh('in the host', (ghPath) => {
  test("the manual's calls take a branch from pull request to merge, and each change is announced", async () => {
    const page = readPage('docs/github.md')
    const calls = [...page.matchAll(/^(gh_\w+) +(\{.*\})$/gm)].map(([, tool, args]) => ({
      tool,
      args: JSON.parse(args),
    }))
    expect(new Set(calls.map(({ tool }) => tool))).toEqual(new Set(toolNames))

    const { host, fake } = await useHostWithGitHub(ghPath)
    const repo = createRepository({ 'a.txt': 'a\n' }, host.dir)
    repo.sh('git switch -c retry && git push -u origin retry')
    const asked = host.answer('allowed-once')
    const events = []
    host.ctx.on('gitkeel/github-mutation', () => Promise.reject(new Error('A broken listener')))
    host.ctx.on('gitkeel/github-mutation', (event) => void events.push(event))
    const next = (count: number) => host.run(...calls.splice(0, count))

    expect(await next(1)).toEqual([`created ${WEB}/pull/1`])
    const [pull] = fake.pulls
    const log = 'FAIL retries twice\n##[error]Process completed with exit code 1.'
    fake.addCheck(pull, { conclusion: 'FAILURE', log })
    fake.addThread(pull, 'Cap the delay.', { id: 'PRRT_kwDO1' })
    const [checks, view] = await next(2)
    expect(checks).toContain(log)
    expect(view).toContain('Cap the delay.')
    expect(await next(1)).toEqual([`restarted ${WEB}/pull/1`])

    repo.commit('fix: cap the delay')
    repo.git('push')
    fake.addCheck(pull)
    expect(await next(calls.length)).toEqual([
      expect.stringMatching(/^resolved /),
      `updated ${WEB}/pull/1`,
      expect.stringMatching(/^merged .*was deleted/s),
      expect.stringContaining('#1 MERGED [retry]'),
      `created ${WEB}/issues/2`,
      expect.stringContaining('labels: bug'),
    ])

    expect(asked.map(({ toolName }) => toolName)).toEqual(events.map(({ tool }) => tool))
    expect(asked[4].reason).toContain(`commit: ${repo.git('rev-parse', 'HEAD')}`)
    expect(events.map(({ status }) => status)).toEqual([
      'created',
      'restarted',
      'resolved',
      'updated',
      'merged',
      'created',
    ])
    expect(events[0]).toEqual({
      version: 1,
      tool: 'gh_pr_create',
      repository: 'github.localhost/o/r',
      cwd: host.repo,
      sessionId: host.agent.session.id,
      status: 'created',
      number: 1,
      url: `${WEB}/pull/1`,
      notes: [],
    })
  })

  test('nothing is sent when the user declines, or the session is or becomes read-only', async () => {
    const { host, fake } = await useHostWithGitHub(ghPath)
    host.answer('rejected')
    expect(await host.run(newIssue)).toEqual([expect.stringMatching(/^Error: DECLINED: /)])

    const asked = host.answer(async () => {
      host.permit('read-only')
      return 'allowed-once'
    })
    expect(await host.run(newIssue, newIssue, { tool: 'gh_pr_list', args: {} })).toEqual([
      expect.stringMatching(/^Error: READ_ONLY: /),
      expect.stringMatching(/^Error: READ_ONLY: /),
      'pull requests: 0',
    ])
    expect([asked.length, fake.mutations]).toEqual([1, []])
  })

  test('under full access it still asks, as a question', async () => {
    const { host, fake } = await useHostWithGitHub(ghPath)
    host.permit('danger-full-access')
    expect(await host.run(newIssue)).toEqual([expect.stringMatching(/^Error: NOBODY_TO_ASK: /)])

    const asked = host.answerQuestions(() => ({ selected: ['Allow once'] }))
    await host.run(newIssue)
    expect(asked[0].detail).toContain('title: It breaks')
    expect(fake.issues).toHaveLength(1)
  })

  test('the dsh command reads, and refuses a change in Chinese since nobody can answer', async () => {
    const fake = await FakeGitHub.start()
    const scripts = { GO: [{ tool: 'gh_pr_list', args: {} }, newIssue] }
    // The launcher of DSH 0.2 adds localhost to NO_PROXY, which would send gh past the fake.
    const wrapper = join(temporaryDirectory(), 'gh')
    writeFileSync(wrapper, `#!/bin/sh\nNO_PROXY= no_proxy= exec '${ghPath}' "$@"\n`, { mode: 0o755 })
    const settings = { github: { ghPath: process.platform === 'win32' ? ghPath : wrapper } }
    const world = await createWorld({ app: 'headless', scripts, locale: 'zh', settings })
    onTestFinished(() => [fake, world].forEach((started) => started.close()))
    fake.connect(world.repo)

    expect(await runHeadless(world, 'GO', fake.env)).toEqual([
      'pull requests: 0',
      expect.stringMatching(/^Error: NOBODY_TO_ASK: 未发送任何内容/),
    ])
    expect(fake.mutations).toEqual([])
  })

  test("cwd is bound to the calling session's own workspace", async () => {
    const { host } = await useHostWithGitHub(ghPath)
    mkdirSync(join(host.repo, 'inner'))
    const inner = await host.openSession(join(host.repo, 'inner'))
    const list = { tool: 'gh_pr_list', args: { cwd: host.repo } }
    expect(await host.run(list)).toEqual(['pull requests: 0'])
    expect(await inner.run(list)).toEqual([expect.stringMatching(/^Error: CWD_ESCAPE: /)])
  })

  test('the token reaches neither bash, the model nor any file of the host', async () => {
    const { host, fake } = await useHostWithGitHub(ghPath)
    fake.addPull({ body: TOKEN })
    host.answer('allowed-once')
    await host.run(bash('env'), { tool: 'gh_pr_view', args: { number: 1 } }, newIssue)

    const files = readdirSync(join(host.home, 'plugins'), { recursive: true, withFileTypes: true })
    const stored = files.filter((file) => file.isFile()).map((file) => readFileSync(join(file.parentPath, file.name)))
    expect(stored.join()).toContain('"state":"done"')
    expect(stored.join() + JSON.stringify([host.model.requests, host.agent.session.events])).not.toContain(TOKEN)
  })

  test('switching the part off ends a wait and removes its tools alone', async () => {
    const { host, fake } = await useHostWithGitHub(ghPath)
    fake.addCheck(fake.addPull(), { status: 'IN_PROGRESS' })
    const waiting = host.call({ tool: 'gh_pr_checks', args: { number: 1, waitSeconds: 3600 } })
    await vi.waitUntil(() => fake.requests.length > 1, { timeout: 60_000 })

    await host.configure({ github: { enabled: false } })
    expect((await waiting).error.message).toMatch(/^CANCELLED: /)
    expect(toolNames.filter((tool) => host.ctx.tools.get(tool))).toEqual([])
    expect(await host.run(bash('git push --force'))).toEqual([expect.stringContaining('--force-with-lease')])

    await host.configure({ github: { enabled: true } })
    expect(await host.run({ tool: 'gh_pr_checks', args: { number: 1 } })).toEqual([
      expect.stringContaining('1 pending'),
    ])
  })
})
