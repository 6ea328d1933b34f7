// What the form holds, and what follows from it.
import { valueAt, withChanges } from '../../config/changes.ts'
import type { Settings } from '../../config/table.ts'
import { isInConflict, isSameValue } from '../../dsh/page/protocol.ts'
import type { FieldEdit, SavedSettings, SaveOutcome } from '../../dsh/page/protocol.ts'
import type { Message } from '../../text/message.ts'
import { entryOf, read, type FormEntry } from './entry.ts'
import { fields, type Field } from './form.ts'

export interface FieldDraft {
  readonly entry: FormEntry
  /** The saved value that the user was looking at when the edit began. */
  readonly from: unknown
  /** Why the host would not take this entry. */
  readonly refusal?: Message
}

export interface FormDraft {
  readonly saved: SavedSettings
  /** By the id of the field. */
  readonly edits: Readonly<Record<string, FieldDraft>>
  /** The latest save, until the next edit. */
  readonly attempt?: SaveOutcome | { readonly kind: 'saving' | 'unconfirmed' }
}

export const savedValueOf = ({ saved }: FormDraft, field: Field): unknown => valueAt(saved.shown, field.path)

export const entryIn = (draft: FormDraft, field: Field): FormEntry =>
  draft.edits[field.id]?.entry ?? entryOf(savedValueOf(draft, field))

export const editedFields = ({ edits }: FormDraft): Field[] => fields.filter(({ id }) => id in edits)

/** What is wrong with the value that the file holds. */
export const savedProblemOf = ({ saved }: FormDraft, field: Field): Message | undefined =>
  saved.problems.find(({ path }) => isSameValue(path, field.path))?.message

/** What is wrong with the user's entry. */
export function problemOf({ edits }: FormDraft, field: Field): Message | undefined {
  const edit = edits[field.id]
  const reading = edit && read(field, edit.entry)
  return reading && 'problem' in reading ? reading.problem : edit?.refusal
}

function editOf({ edits }: FormDraft, field: Field): FieldEdit | undefined {
  const edit = edits[field.id]
  const reading = edit && read(field, edit.entry)
  return edit && reading && 'value' in reading ? { path: field.path, from: edit.from, to: reading.value } : undefined
}

export const soundEdits = (draft: FormDraft): FieldEdit[] =>
  editedFields(draft).flatMap((field) => editOf(draft, field) ?? [])

export function hasConflict(draft: FormDraft, field: Field): boolean {
  const edit = editOf(draft, field)
  return edit !== undefined && isInConflict(edit, draft.saved)
}

export const blockingFields = (draft: FormDraft): Field[] =>
  editedFields(draft).filter((field) => problemOf(draft, field) ?? hasConflict(draft, field))

/** The settings as they would be after a save. A problem in a field that is not edited still fails closed. */
export function settingsIn(draft: FormDraft): Settings {
  const edits = soundEdits(draft)
  const { values, problems } = draft.saved
  const isMended = problems.every(({ path }) => edits.some((edit) => isSameValue(edit.path, path)))
  const start = isMended ? { ...values, protectionProblems: undefined } : values
  return withChanges(start, edits) as Settings
}
