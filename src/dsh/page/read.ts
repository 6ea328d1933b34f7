import type { Context } from '@deepseek-ai/cordis'
import { valueAt } from '../../config/changes.ts'
import type { Problem } from '../../config/validate.ts'
import { isForThisSystem, PARTS, partStatus, warningsOf } from '../part-status.ts'
import { withEdits, type FieldProblem, type SavedSettings } from './protocol.ts'

/** A bad name in a list is a problem of the list's field. */
export function fieldProblemOf({ path, message }: Problem): FieldProblem {
  const listIndex = path.findIndex((step) => typeof step === 'number')
  return { path: (listIndex < 0 ? path : path.slice(0, listIndex)) as string[], message }
}

export async function readForPage(ctx: Context): Promise<SavedSettings> {
  const { values, stored, inherited, problems, unreadable } = await ctx.gitkeel.readSaved()
  const unsound = problems.filter(({ kind, path }) => kind !== 'unknown-key' && path.length > 0).map(fieldProblemOf)
  const asWritten = unsound.map(({ path }) => ({ path, to: valueAt(stored, path) ?? valueAt(values, path) }))
  const statuses = PARTS.filter((id) => isForThisSystem(ctx, id)).map(async (id) => [id, await partStatus(ctx, id)])
  return {
    values,
    shown: withEdits(values, asWritten),
    inherited,
    problems: problems.map(fieldProblemOf),
    warnings: warningsOf(ctx),
    unreadable,
    parts: Object.fromEntries(await Promise.all(statuses)),
    locale: ctx.gitkeel.locale(),
  }
}
