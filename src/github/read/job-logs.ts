import type { GitHubCall } from '../call.ts'
import { GitHubError, hasCode } from '../error.ts'
import type { Remote } from '../gh/remote.ts'
import { actionsJobOf, type PullCheck } from './checks.ts'
import { LogExcerpt } from './log-excerpt.ts'

const MAX_LOGS = 5

/** The failing part of the first failed Actions jobs. A job whose log cannot be read has the reason in its place. */
export async function failedJobLogs(checks: readonly PullCheck[], { remote, locale }: GitHubCall) {
  const jobs = checks
    .filter((check) => check.state === 'failed')
    // One failure often cancels the rest of a matrix, and their logs say nothing.
    .toSorted((a, b) => Number(a.result === 'CANCELLED') - Number(b.result === 'CANCELLED'))
    .flatMap((check) => {
      const id = actionsJobOf(check)?.job
      return id ? [{ name: check.name, id }] : []
    })
  const logs = jobs.slice(0, MAX_LOGS).map(async ({ name, id }) => {
    try {
      return { name, text: await readLog(remote, id) }
    } catch (error) {
      // Logs expire, and one that is gone must not hide the others.
      if (hasCode(error, 'NOT_FOUND', 'GH_FORBIDDEN', 'GH_FAILED')) return { name, text: error.text[locale] }
      throw error
    }
  })
  return { logs: await Promise.all(logs), omittedLogs: jobs.length - logs.length }
}

async function readLog(remote: Remote, job: string): Promise<string> {
  const download = async (...flags: string[]) => {
    const excerpt = new LogExcerpt()
    await remote.gh.stream([...remote.endpoint(`actions/jobs/${job}/logs`), ...flags], (chunk) => excerpt.write(chunk))
    return excerpt.end((text) => remote.gh.hideTokens(text))
  }
  // A new gh prints no coloured log without this flag. An old one rejects it, before it has downloaded anything.
  return download('--allow-escape-sequences').catch((error: unknown) => {
    if (error instanceof GitHubError && error.message.includes('unknown flag')) return download()
    throw error
  })
}
