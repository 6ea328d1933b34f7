import { z } from 'zod'
import { EvalCase } from '../../review/eval/score.ts'
import { evaluate } from '../../review/index.ts'
import { parseJson } from '../../review/json.ts'
import type { Depth } from '../../review/scales.ts'
import { Failure } from '../../text/failure.ts'
import { readText } from '../input.ts'
import { printJson, type ExitCode } from '../output.ts'
import { openSession, withWorkers, type SessionFlags } from './session.ts'
import { chooseWorkers, NO_MODEL, type WorkerFlags } from './workers/index.ts'

export interface EvalFlags extends SessionFlags, WorkerFlags {
  readonly mode?: Depth
}

/** Each model has a cohort of its own, so a second call repeats no finished case. */
export async function evaluateModel(file: string | undefined, flags: EvalFlags): Promise<ExitCode> {
  const workers = chooseWorkers(flags)
  if (!workers) throw new Failure(NO_MODEL)
  const session = await openSession(flags)
  const entries = file === undefined ? undefined : parseJson(z.array(EvalCase), readText(file), file)
  if (entries) await evaluate(session, { action: 'register', entries })

  const { mode } = flags
  const cohort = [workers.name, mode].filter(Boolean).join(' ')
  const request = { action: entries ? 'run' : 'samples', cohort, mode } as const
  const score = await withWorkers(session, workers, (watched) => evaluate(watched, request))
  printJson(score)
  return (score as { unrun: string[] }).unrun.length > 0 ? 1 : 0
}
