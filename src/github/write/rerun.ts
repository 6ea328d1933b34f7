import { z } from 'zod'
import type { GitHubCall } from '../call.ts'
import { notPossible } from '../error.ts'
import type { InputOf } from '../inputs.ts'
import { actionsJobOf, namesOf } from '../read/checks.ts'
import { readPolicy } from '../read/policy.ts'
import { readChecks } from '../read/pull-checks.ts'
import { defineMutation } from './mutation.ts'
import type { MutationOutcome } from './record.ts'

const workflowRun = z.object({ status: z.string() })

async function readFailures(number: number | undefined, call: GitHubCall) {
  const pull = await readChecks(number, call)
  const failed = pull.checks.filter((check) => check.state === 'failed' && actionsJobOf(check))
  const outcome: MutationOutcome = { status: 'restarted', number: pull.number, url: pull.url, notes: [] }
  return { pull, failed, outcome, runs: [...new Set(failed.map((check) => actionsJobOf(check)!.run))] }
}

export const rerun = defineMutation<InputOf<'gh_pr_rerun'>>({
  async plan({ number }, call) {
    const { remote } = call
    const [{ pull, failed, outcome, runs }, { mayWrite }] = await Promise.all([
      readFailures(number, call),
      readPolicy(remote),
    ])
    if (!mayWrite) throw notPossible({ en: 'This login may only read the repository.', zh: '当前登录只能读取该仓库。' })
    if (runs.length === 0)
      throw notPossible({ en: 'No GitHub Actions job has failed.', zh: '没有失败的 GitHub Actions 作业。' })
    const states = await Promise.all(runs.map((run) => remote.get(workflowRun, `actions/runs/${run}`)))
    if (states.some(({ status }) => status !== 'completed')) {
      throw notPossible({
        en: 'A workflow with a failed job is still running, and GitHub reruns only one that has ended. Try again later.',
        zh: '含失败作业的工作流仍在运行，GitHub 只能重新运行已结束的工作流。请稍后重试。',
      })
    }
    return {
      action: { en: 'Run the failed jobs again on GitHub?', zh: '在 GitHub 上重新运行失败的作业？' },
      fields: { number: pull.number, commit: pull.head, jobs: namesOf(failed, 'failed') },
      async send() {
        for (const run of runs) await remote.act('POST', `actions/runs/${run}/rerun-failed-jobs`)
        return outcome
      },
    }
  },

  async find({ number }, call) {
    const { runs, outcome } = await readFailures(number, call)
    return runs.length === 0 ? outcome : undefined
  },
})
