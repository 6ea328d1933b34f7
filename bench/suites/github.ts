// Each GitHub tool, called through the real host, beside the bare gh command. The server is the tests' fake.
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import type { ChildProcess } from 'node:child_process'
import { basename, delimiter } from 'node:path'
import type {} from '@deepseek-ai/dsh-user-questions'
import { execa } from 'execa'
import { FakeGitHub } from '../../test/support/github/fake.ts'
import { type Host, startHost } from '../../test/support/host.ts'
import { duration, printTable, race, type Suite, times } from '../measure.ts'

const ROUNDS = 7

interface Case {
  readonly tool: string
  readonly detail?: string
  readonly args: Record<string, unknown>
  readonly bare: string
  /** Undoes the last round's change. */
  reset?(): void
}

function casesFor(fake: FakeGitHub): Case[] {
  const small = fake.addPull({ head: 'small' })
  const large = fake.addPull({ head: 'large' })
  const broken = fake.addPull({ head: 'broken' })
  fake.addIssue()
  fake.addCheck(small)
  for (let count = 0; count < 250; count++) fake.addCheck(large, { name: `job ${count}` })
  const megabyte = '2026-01-01T00:00:00.0000000Z Compiling one more of a great many\n'.repeat(2 ** 14)
  const log = () => [...Array<string>(50).fill(megabyte), '##[error]Process completed with exit code 1.\n']
  const job = fake.addCheck(broken, { conclusion: 'FAILURE', log })

  const reopen = () => {
    Object.assign(small, { state: 'OPEN', merged: undefined, title: 'feat: old' })
    fake.pulls.length = 3
  }
  const change = (tool: string, args: Case['args'], bare: string): Case => ({ tool, args, bare, reset: reopen })
  const checks = '--json=statusCheckRollup'
  return [
    { tool: 'gh_pr_list', args: {}, bare: 'pr list --json=number,title,url,state' },
    { tool: 'gh_pr_view', args: { number: 1 }, bare: `pr view 1 ${checks},title,body` },
    { tool: 'gh_pr_checks', args: { number: 1 }, bare: `pr view 1 ${checks}` },
    { tool: 'gh_pr_checks', detail: '250 checks', args: { number: 2 }, bare: `pr view 2 ${checks}` },
    {
      tool: 'gh_pr_checks',
      detail: '50 MB log',
      args: { number: 3, logs: true },
      bare: `api repos/o/r/actions/jobs/${job.id}/logs`,
    },
    { tool: 'gh_issue_view', args: { number: 4 }, bare: 'api repos/o/r/issues' },
    change('gh_pr_create', { title: 'feat: x', body: 'Why.' }, 'pr create --title=x --body=y --head=topic'),
    change('gh_pr_update', { number: 1, title: 'feat: new' }, 'api -X PATCH repos/o/r/pulls/1 -f title=new'),
    change('gh_pr_comment', { number: 1, body: 'Hello' }, 'pr comment 1 --body=Hello'),
    change('gh_pr_merge', { number: 1, deleteBranch: false }, 'pr merge 1 --squash'),
    change('gh_issue_create', { title: 'x' }, 'issue create --title=x --body=y'),
  ]
}

async function processesOf(program: string, action: () => Promise<void>): Promise<number> {
  const children: ChildProcess[] = []
  const note = (message: unknown) => children.push((message as { process: ChildProcess }).process)
  subscribe('child_process', note)
  await action().finally(() => unsubscribe('child_process', note))
  return children.filter((child) => basename(child.spawnfile) === basename(program)).length
}

async function measure(host: Host, ghPath: string, { tool, detail, args, bare, reset }: Case) {
  async function callTool() {
    reset?.()
    const key = reset && { idempotencyKey: crypto.randomUUID() }
    const result = await host.call({ tool, args: { ...args, ...key } })
    if (result.isError) throw new Error(`${tool}: ${result.error.message}`)
  }
  async function callGh() {
    reset?.()
    await execa(ghPath, bare.split(' '), { cwd: host.repo, stdin: 'ignore', stdout: 'ignore' })
  }
  const best = await race({ tool: callTool, gh: callGh }, ROUNDS)
  return {
    tool: detail ? `${tool}, ${detail}` : tool,
    'gh processes': await processesOf(ghPath, callTool),
    time: duration(best.tool),
    'one bare gh call': duration(best.gh),
    ratio: times(best.tool / best.gh),
  }
}

export const run: Suite = async () => {
  const ghPath = process.env.GITKEEL_TEST_GH?.split(delimiter).at(-1) || 'gh'
  const environment = { ...process.env }
  const fake = await FakeGitHub.start()
  Object.assign(process.env, fake.env)
  const host = await startHost({ settings: { github: { ghPath } } })
  try {
    const { stdout: version, failed } = await execa(ghPath, ['--version'], { reject: false })
    if (failed) return console.log('\nSkipped the GitHub tools: gh is not installed.')

    fake.connect(host.repo)
    const git = execa({ cwd: host.repo })
    await git`git switch --create topic`
    await git`git commit --allow-empty --message start`
    await git`git push --set-upstream origin topic`
    host.answerQuestions(({ options }) => ({ selected: [options!.at(-1)!.label] }))

    const rows = []
    for (const item of casesFor(fake)) rows.push(await measure(host, ghPath, item))
    printTable(`GitHub tools, gh ${version.split(/\s/)[2]}, against a fake on loopback`, rows)
  } finally {
    await host.close()
    fake.close()
    for (const name of Object.keys(process.env)) delete process.env[name]
    Object.assign(process.env, environment)
  }
}
