// Saves a page's edits over the file as it is now. The hosts' own revision numbers cannot do this: they start again
// at each restart, and do not count an edit that the host refused or has not noticed yet.
import type { Context } from '@deepseek-ai/cordis'
import { valueAt, type SettingChange } from '../../config/changes.ts'
import { readSettings } from '../../config/read-settings.ts'
import type { Schema } from '../../config/schema.ts'
import { guardFields, type Settings } from '../../config/table.ts'
import { messageOf } from '../../text/failure.ts'
import { obstaclesIn } from '../obstacles.ts'
import { isInConflict, isSameValue, withEdits } from './protocol.ts'
import type { FieldEdit, FieldProblem, Path, SavedSettings, SaveOutcome } from './protocol.ts'
import { fieldProblemOf, readForPage } from './read.ts'

const isInside = (path: Path, group: Path): boolean =>
  group.length < path.length && group.every((key, depth) => key === path[depth])

/** A default can always be chosen, even while it does not work here, as when gh is not installed yet. */
function refusalsOf(ctx: Context, edits: readonly FieldEdit[], { inherited }: SavedSettings): FieldProblem[] {
  const { settings, problems } = readSettings(withEdits({}, edits))
  const chosen = edits.filter(({ path, to }) => !isSameValue(to, valueAt(inherited, path)))
  const obstacles = obstaclesIn(ctx, settings).filter(({ path }) => chosen.some((edit) => isSameValue(edit.path, path)))
  return [...problems.map(fieldProblemOf), ...obstacles]
}

function changesFor({ path, to }: FieldEdit, { values, inherited }: SavedSettings): SettingChange[] {
  // A value that is back at its default is cleared, so that the file holds only what the user chose.
  const change = (at: Path, value: unknown): SettingChange =>
    isSameValue(value, valueAt(inherited, at)) ? { op: 'unset', path: at } : { op: 'set', path: at, value }

  // The page does not show the switches of dsh-git-conventions, so none may overrule the level that it does show.
  const [group, rule] = path
  const switches = Object.entries<Schema>(guardFields).filter(
    ([, { turnsOff }]) => group === 'rules' && turnsOff === rule,
  )
  const name = switches[0]?.[0] as keyof Settings | undefined
  if (name === undefined || (values[name] && inherited[name])) return [change(path, to)]
  return [{ op: 'set', path, value: to }, change([name], true)]
}

export async function saveEdits(ctx: Context, edits: readonly FieldEdit[]): Promise<SaveOutcome> {
  const saved = await readForPage(ctx)
  const unreadGroup = saved.problems.find(({ path }) => edits.some((edit) => isInside(edit.path, path)))
  const cause = saved.unreadable ?? unreadGroup?.message
  if (cause) return { kind: 'failed', cause }
  if (edits.some((edit) => isInConflict(edit, saved))) return { kind: 'conflict' }
  const problems = refusalsOf(ctx, edits, saved)
  if (problems.length > 0) return { kind: 'invalid', problems }
  try {
    await ctx.gitkeel.save(edits.flatMap((edit) => changesFor(edit, saved)))
    return { kind: 'saved' }
  } catch (error) {
    return { kind: 'failed', cause: messageOf(error) }
  }
}
