import { z } from 'zod'
import { type GitHubCall, defineRead, inputOf, itemNumber } from '../call.ts'
import { unpushedNote } from '../checkout.ts'
import { hasCode } from '../error.ts'
import { jsonFlag } from '../gh/remote.ts'
import { pause } from '../pause.ts'
import { checkRollup, stateOf } from './checks.ts'
import { failedJobLogs } from './job-logs.ts'

const FIRST_POLL_MS = 1000
const SLOWEST_POLL_MS = 15_000
/** A push has no checks for a moment, and a repository without CI has none for ever. */
const CHECKS_APPEAR_WITHIN_MS = 60_000

const input = inputOf({
  number: itemNumber.optional(),
  logs: z.boolean().default(false),
  waitSeconds: z.int().min(0).max(3600).default(0),
})

const reply = z.object({
  number: z.number(),
  headRefName: z.string(),
  headRefOid: z.string(),
  statusCheckRollup: checkRollup,
})

async function readChecks(number: number | undefined, { remote }: GitHubCall) {
  // gh finds the current branch's pull request only when it is given no `--repo`.
  const pull = await (number === undefined
    ? remote.gh.json(reply, ['pr', 'view', jsonFlag(reply)])
    : remote.view(reply, ['pr', 'view', String(number)]))
  const checks = pull.statusCheckRollup
  return { number: pull.number, branch: pull.headRefName, head: pull.headRefOid, state: stateOf(checks), checks }
}

async function awaitChecks(number: number | undefined, waitMs: number, call: GitHubCall) {
  const began = Date.now()
  let seen = await readChecks(number, call)
  for (let interval = FIRST_POLL_MS; ; interval = Math.min(2 * interval, SLOWEST_POLL_MS)) {
    const waited = Date.now() - began
    const running = seen.checks.some((check) => check.state === 'pending')
    const expected = seen.state === 'none' && waited < CHECKS_APPEAR_WITHIN_MS
    if (!running && !expected) return { ...seen, timedOut: false }
    if (waited >= waitMs) return { ...seen, timedOut: waitMs > 0 }

    await pause(Math.min(interval, waitMs - waited), call.signal)
    seen = await readChecks(seen.number, call).catch((error: unknown) => {
      // One lost poll must not end a long wait, but the last must not pass off an old state as the present one.
      if (hasCode(error, 'GH_UNREACHABLE') && Date.now() - began < waitMs) return seen
      throw error
    })
  }
}

export const pullChecks = defineRead(input, async ({ number, logs, waitSeconds }, call) => {
  const seen = await awaitChecks(number, waitSeconds * 1000, call)
  const unpushed = number === undefined && (await unpushedNote(call.cwd, seen.branch, seen.head))
  const notes = unpushed ? [unpushed[call.locale]] : []
  return { ok: seen.state === 'passed', ...seen, notes, ...(logs && (await failedJobLogs(seen.checks, call))) }
})
