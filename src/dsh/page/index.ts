// The host's half of the settings page.
import type { Context } from '@deepseek-ai/cordis'
import pLimit from 'p-limit'
import { valueAt, withChanges, type SettingChange } from '../../config/changes.ts'
import { readSettings } from '../../config/read-settings.ts'
import type { Schema } from '../../config/schema.ts'
import { guardFields, type Settings } from '../../config/table.ts'
import type { Problem } from '../../config/validate.ts'
import { messageOf } from '../../text/failure.ts'
import { serveChannel } from '../adapter/channel.ts'
import { obstaclesIn } from '../obstacles.ts'
import { isForThisSystem, PARTS, partStatus, warningsOf } from '../part-status.ts'
import { isInConflict, isSameValue } from './protocol.ts'
import type { FieldEdit, FieldProblem, Path, SavedSettings, SaveOutcome } from './protocol.ts'

export function installPage(ctx: Context): void {
  // Nothing may come between one tab's comparison and its write.
  const inTurn = pLimit(1)
  serveChannel(ctx, 'gitkeel', {
    read: () => inTurn(() => readForPage(ctx)),
    save: ({ edits }) => inTurn(async () => ({ outcome: await saveEdits(ctx, edits), saved: await readForPage(ctx) })),
    noteLanguage: ({ locale }) => ctx.gitkeel.notePageLocale(locale === 'zh' ? 'zh' : 'en'),
  })
}

/** A bad name in a list is a problem of the list's field. */
function fieldProblemOf({ path, message }: Problem): FieldProblem {
  const listIndex = path.findIndex((step) => typeof step === 'number')
  return { path: (listIndex < 0 ? path : path.slice(0, listIndex)) as string[], message }
}

async function readForPage(ctx: Context): Promise<SavedSettings> {
  const { values, stored, inherited, problems, unreadable } = await ctx.gitkeel.readSaved()
  const unsound = problems.filter(({ kind, path }) => kind !== 'unknown-key' && path.length > 0).map(fieldProblemOf)
  const asWritten = unsound.map(({ path }) => ({ path, to: valueAt(stored, path) ?? valueAt(values, path) }))
  const statuses = PARTS.filter((id) => isForThisSystem(ctx, id)).map(async (id) => [id, await partStatus(ctx, id)])
  return {
    values,
    shown: withChanges(values, asWritten),
    inherited,
    problems: problems.map(fieldProblemOf),
    warnings: warningsOf(ctx),
    unreadable,
    parts: Object.fromEntries(await Promise.all(statuses)),
    locale: ctx.gitkeel.locale(),
  }
}

const isInside = (path: Path, group: Path): boolean =>
  group.length < path.length && group.every((key, depth) => key === path[depth])

/** A default can always be chosen, even while it does not work here, as when gh is not installed yet. */
function refusalsOf(ctx: Context, edits: readonly FieldEdit[], { inherited }: SavedSettings): FieldProblem[] {
  const { settings, problems } = readSettings(withChanges({}, edits))
  const chosen = edits.filter(({ path, to }) => !isSameValue(to, valueAt(inherited, path)))
  const obstacles = obstaclesIn(ctx, settings).filter(({ path }) => chosen.some((edit) => isSameValue(edit.path, path)))
  return [...problems.map(fieldProblemOf), ...obstacles]
}

function changesFor(edit: SettingChange, { values, inherited }: SavedSettings): SettingChange[] {
  // A value that is back at its default is cleared, so that the file holds only what the user chose.
  const unlessDefault = ({ path, to }: SettingChange): SettingChange =>
    isSameValue(to, valueAt(inherited, path)) ? { path } : { path, to }

  // The page does not show the switches of dsh-git-conventions, so none may overrule the level that it does show.
  const [group, rule] = edit.path
  const found = Object.entries<Schema>(guardFields).find(([, { turnsOff }]) => group === 'rules' && turnsOff === rule)
  const name = found?.[0] as keyof Settings | undefined
  if (name === undefined || (values[name] && inherited[name])) return [unlessDefault(edit)]
  return [edit, unlessDefault({ path: [name], to: true })]
}

/**
 * Saves a page's edits over the file as it is now. The hosts' own revision numbers cannot do this: they start again
 * at each restart, and do not count an edit that the host refused or has not noticed yet.
 */
async function saveEdits(ctx: Context, edits: readonly FieldEdit[]): Promise<SaveOutcome> {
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
