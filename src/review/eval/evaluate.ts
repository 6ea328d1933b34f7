import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { assertNever } from '../../text/assert-never.ts'
import { Failure } from '../../text/failure.ts'
import type { Ledger } from '../ledger/ledger.ts'
import type { LedgerState } from '../ledger/state.ts'
import { statusOf } from '../pipeline/view.ts'
import type { Depth } from '../scales.ts'
import type { Session } from '../session.ts'
import type { EvalRequest } from '../tools.ts'
import { runSamples } from './samples.ts'
import { EvalCase, scoreOf, tallyOf } from './score.ts'
import { runTrials, type EvalTrial, type EvalResult } from './trial.ts'

const ENTRIES =
  '[{id, sha, base, expected: [{bugId, file, anchor or lines: [first, last], side?, kind?, classOfBug?}]}]'

export async function evaluate(session: Session, request: EvalRequest): Promise<object> {
  const { ledger } = session.project
  const { action, caseId, cohort = 'default' } = request
  const chosen = () => (caseId === undefined ? [...ledger.read().cases.values()] : [caseOf(ledger.read(), caseId)])
  switch (action) {
    case 'samples':
      return runSamples(session, caseId, request.mode)
    case 'register':
      return register(ledger, request.entries)
    case 'run':
      return runCases(session, chosen(), cohort, request.mode)
    case 'list':
      return { cases: chosen().map(({ id, sha, base }) => ({ id, sha, base })) }
    case 'prompts':
      return { prompts: chosen().map((entry) => ({ caseId: entry.id, prompt: promptFor(entry, cohort) })) }
    case 'record':
      return record(ledger, request, cohort)
    case 'score':
      return score(ledger.read(), cohort)
    default:
      return assertNever(action)
  }
}

function caseOf(state: LedgerState, caseId: string): EvalCase {
  const entry = state.cases.get(caseId)
  if (!entry) throw new Failure({ en: `No case "${caseId}" is registered.`, zh: `没有登记用例“${caseId}”。` })
  return entry
}

const promptFor = ({ id, sha, base }: EvalCase, cohort: string): string =>
  `Check out ${sha} on a new branch, and call review_run with ${JSON.stringify({ base })}. ` +
  `Then call review_eval with its runId and ${JSON.stringify({ action: 'record', caseId: id, cohort })}.`

function register(ledger: Ledger, entries: unknown) {
  const { data: cases, error } = z.array(EvalCase).min(1).safeParse(entries)
  if (error) {
    throw new Failure({
      en: `The entries must be ${ENTRIES}.\n${z.prettifyError(error)}`,
      zh: `entries 须为 ${ENTRIES}。\n${z.prettifyError(error)}`,
    })
  }
  ledger.append((state) => {
    const known = new Map(state.cases)
    for (const entry of cases) {
      const differs = !isDeepStrictEqual(known.get(entry.id) ?? entry, entry)
      if (differs) {
        throw new Failure({
          en: `The case "${entry.id}" is registered and cannot be changed. Use a new id.`,
          zh: `用例“${entry.id}”已登记，不能修改。请换用新的 id。`,
        })
      }
      known.set(entry.id, entry)
    }
    return known.size > state.cases.size ? { type: 'cases-registered', data: { cases } } : undefined
  })
  return { registered: cases.map(({ id }) => id) }
}

/** Reviews and records the cases that have no result in the cohort yet. The user's checkout is left alone. */
async function runCases(session: Session, cases: readonly EvalCase[], cohort: string, mode: Depth | undefined) {
  const { ledger, checkout } = session.project
  const trials = cases
    .filter(({ id }) => !hasResult(ledger.read(), cohort, id))
    .map(({ sha, base, ...entry }): EvalTrial => ({
      ...entry,
      request: { base, mode },
      async arrange(root, git) {
        await git('init', `--object-format=${checkout.objectFormat}`)
        await writeFile(join(root, '.git/objects/info/alternates'), join(checkout.commonDirectory, 'objects'))
        await git('checkout', '--detach', sha)
      },
    }))
  const results: EvalResult[] = []
  for await (const result of runTrials(session, trials)) {
    results.push(result)
    const { id: caseId, runId, status, tally } = result
    ledger.append((state) =>
      status === 'complete' && !hasResult(state, cohort, caseId)
        ? { type: 'case-recorded', data: { caseId, cohort, runId, tally } }
        : undefined,
    )
  }
  return { ...score(ledger.read(), cohort), results }
}

const hasResult = (state: LedgerState, cohort: string, caseId: string) => state.tallies.get(cohort)?.has(caseId)

function record(ledger: Ledger, { caseId, runId }: EvalRequest, cohort: string) {
  if (caseId === undefined || runId === undefined) {
    throw new Failure({ en: 'To record, give a caseId and a runId.', zh: 'record 需要 caseId 和 runId。' })
  }
  const state = ledger.append((now) => {
    const { sha, base, expected } = caseOf(now, caseId)
    const run = now.runOf(runId)
    if (statusOf(run) !== 'complete' || !run.independent) {
      throw new Failure({ en: 'Only a complete, independent run counts.', zh: '只有完整且独立的审查才能计入。' })
    }
    if (run.kind !== 'commit' || run.head !== sha || run.base !== base) {
      throw new Failure({ en: `The run is not of ${base}..${sha}.`, zh: `此次审查的对象不是 ${base}..${sha}。` })
    }
    if (hasResult(now, cohort, caseId)) {
      throw new Failure({
        en: `"${caseId}" has a result in the cohort "${cohort}".`,
        zh: `“${caseId}”在分组“${cohort}”中已有结果。`,
      })
    }
    // A finding carried over from another case's run says nothing about this one.
    const carried = new Set(run.carried.map(({ finding }) => finding.fingerprint))
    const own = run.outcome!.findings.filter(({ fingerprint }) => !carried.has(fingerprint))
    return { type: 'case-recorded', data: { caseId, cohort, runId, tally: tallyOf(expected, own) } }
  })
  return { caseId, cohort, ...state.tallies.get(cohort)!.get(caseId) }
}

function score(state: LedgerState, cohort: string) {
  const tallies = state.tallies.get(cohort) ?? new Map()
  const unrun = [...state.cases.keys()].filter((id) => !tallies.has(id))
  return { cohort, ...scoreOf([...tallies.values()]), unrun }
}
