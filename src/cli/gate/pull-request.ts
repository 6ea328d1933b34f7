import { readFileSync } from 'node:fs'
import { z } from 'zod'
import { Gh } from '../../github/gh/gh.ts'
import { Remote } from '../../github/gh/remote.ts'
import type { Checkout } from '../../repo/snapshot/checkout.ts'
import type { Snapshot } from '../../repo/snapshot/types.ts'
import { judgePullRequest, PullRequest } from '../../review/gate/pull-request.ts'
import type { GateReport } from '../../review/gate/report.ts'
import { parseJson } from '../../review/json.ts'
import { Failure } from '../../text/failure.ts'
import type { Locale } from '../../text/message.ts'

const Event = z.object({
  pull_request: PullRequest,
  repository: z.object({ full_name: z.string().regex(/^[\w.-]+\/[\w.-]+$/) }),
})

/** Judges the pull request that a GitHub Actions job was started for. */
export async function withPullRequest(
  checkout: Checkout,
  snapshot: Snapshot,
  report: GateReport,
  env: NodeJS.ProcessEnv,
  locale: Locale = 'en',
): Promise<GateReport> {
  const token = env.GITHUB_TOKEN || env.GH_TOKEN
  const eventPath = env.GITHUB_EVENT_PATH
  if (!token || !eventPath) {
    if (!report.ok) return report
    throw new Failure({
      en: 'GITHUB_TOKEN and GITHUB_EVENT_PATH must be set. To judge the review alone, pass --ai-only.',
      zh: '须设置 GITHUB_TOKEN 和 GITHUB_EVENT_PATH。若只判定审查本身，请加 --ai-only。',
    })
  }
  const event = parseJson(Event, readFileSync(eventPath, 'utf8'), `GITHUB_EVENT_PATH (${eventPath})`)
  const [owner, name] = event.repository.full_name.split('/') as [string, string]
  const host = env.GH_HOST || new URL(env.GITHUB_SERVER_URL || 'https://github.com').host
  // For an Enterprise Server, gh reads the token from another variable.
  const gh = new Gh({ cwd: checkout.root, env: { GH_ENTERPRISE_TOKEN: token, ...env } })
  const remote = new Remote(gh, { host, owner, name })
  return judgePullRequest(checkout, snapshot, report, { remote, pullRequest: event.pull_request }, locale)
}
