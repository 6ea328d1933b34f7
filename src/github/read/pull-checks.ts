import { z } from 'zod'
import type { GitHubCall } from '../call.ts'
import { unpushedNote } from '../checkout.ts'
import { hasCode } from '../error.ts'
import type { InputOf } from '../inputs.ts'
import { pause } from '../pause.ts'
import { checkRollup, stateOf } from './checks.ts'
import { failedJobLogs } from './job-logs.ts'

const FIRST_POLL_MS = 1000
const MAX_POLL_MS = 15_000
/** A push has no checks for a moment, and a repository without CI has none for ever. */
const CHECKS_APPEAR_WITHIN_MS = 60_000

const reply = z.object({
  number: z.number(),
  url: z.string(),
  headRefName: z.string(),
  headRefOid: z.string(),
  statusCheckRollup: checkRollup,
})

export async function readChecks(number: number | undefined, { remote }: GitHubCall) {
  const {
    headRefName: branch,
    headRefOid: head,
    statusCheckRollup: checks,
    ...pull
  } = await remote.viewPull(reply, number)
  return { ...pull, branch, head, state: stateOf(checks), checks }
}

/** A failure ends the wait, since the agent can start on it while the other checks run. */
async function awaitChecks(number: number | undefined, waitMs: number, call: GitHubCall) {
  const began = Date.now()
  let seen = await readChecks(number, call)
  for (let interval = FIRST_POLL_MS; ; interval = Math.min(2 * interval, MAX_POLL_MS)) {
    const waited = Date.now() - began
    const expected = seen.state === 'none' && waited < CHECKS_APPEAR_WITHIN_MS
    if (seen.state !== 'pending' && !expected) return { ...seen, timedOut: false }
    if (waited >= waitMs) return { ...seen, timedOut: waitMs > 0 }

    await pause(Math.min(interval, waitMs - waited), call.signal)
    seen = await readChecks(seen.number, call).catch((error: unknown) => {
      // One lost poll must not end a long wait, but the last must not pass off an old state as the present one.
      if (hasCode(error, 'GH_UNREACHABLE') && Date.now() - began < waitMs) return seen
      throw error
    })
  }
}

export async function pullChecks({ number, logs, waitSeconds }: InputOf<'gh_pr_checks'>, call: GitHubCall) {
  const seen = await awaitChecks(number, waitSeconds * 1000, call)
  const unpushed = number === undefined && (await unpushedNote(call.cwd, seen.branch, seen.head))
  const notes = unpushed ? [unpushed[call.locale]] : []
  return { ok: seen.state === 'passed', ...seen, notes, ...(logs && (await failedJobLogs(seen.checks, call))) }
}
