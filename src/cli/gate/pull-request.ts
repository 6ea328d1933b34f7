import { readFileSync } from 'node:fs'
import { z } from 'zod'
import { Gh } from '../../github/gh/gh.ts'
import { Remote } from '../../github/gh/remote.ts'
import { judgeGate, type GateRequest } from '../../review/gate/gate.ts'
import { baseOf, judgePullRequest, PullRequest, type Submission } from '../../review/gate/pull-request.ts'
import type { GateReport } from '../../review/gate/report.ts'
import { parseJson } from '../../review/json.ts'
import type { Project } from '../../review/project.ts'
import { Failure } from '../../text/failure.ts'
import type { Locale } from '../../text/message.ts'

const Event = z.object({
  pull_request: PullRequest,
  repository: z.object({ full_name: z.string().regex(/^[\w.-]+\/[\w.-]+$/) }),
})

/** Judges the pull request that a GitHub Actions job was started for. */
export async function judgeOnGitHub(
  project: Project,
  request: GateRequest,
  env: NodeJS.ProcessEnv,
  locale: Locale = 'en',
): Promise<GateReport> {
  const submission = submissionOf(project.checkout.root, env)
  const namesChange = Object.values(request).some((argument) => argument !== undefined)
  const target = submission && !namesChange ? { base: await baseOf(submission) } : request
  const { report, snapshot } = await judgeGate(project, target, locale)
  if (snapshot && submission) return judgePullRequest(project.checkout, snapshot, report, submission, locale)
  if (!report.ok) return report
  throw new Failure({
    en: 'GITHUB_TOKEN and GITHUB_EVENT_PATH must be set. To judge the review alone, pass --ai-only.',
    zh: '须设置 GITHUB_TOKEN 和 GITHUB_EVENT_PATH。若只判定审查本身，请加 --ai-only。',
  })
}

function submissionOf(cwd: string, env: NodeJS.ProcessEnv): Submission | undefined {
  const token = env.GITHUB_TOKEN || env.GH_TOKEN
  const eventPath = env.GITHUB_EVENT_PATH
  if (!token || !eventPath) return undefined
  const event = parseJson(Event, readFileSync(eventPath, 'utf8'), `GITHUB_EVENT_PATH (${eventPath})`)
  const [owner, name] = event.repository.full_name.split('/') as [string, string]
  const host = env.GH_HOST || new URL(env.GITHUB_SERVER_URL || 'https://github.com').host
  // For an Enterprise Server, gh reads the token from another variable.
  const gh = new Gh({ cwd, env: { GH_ENTERPRISE_TOKEN: token, ...env } })
  return { remote: new Remote(gh, { host, owner, name }), pullRequest: event.pull_request }
}
