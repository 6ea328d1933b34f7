// Keeps the draft in step with the host, and saves it. It lives outside React, so that closing the page loses nothing.
import { valueAt } from '../../config/changes.ts'
import type { Client } from '../../dsh/adapter/browser.ts'
import { isSameValue, type SavedSettings, type SaveOutcome } from '../../dsh/page/protocol.ts'
import { blockingFields, editedFields, savedProblemOf, savedValueOf, soundEdits } from './draft.ts'
import type { FormDraft, FieldDraft } from './draft.ts'
import { entryOf, type FormEntry } from './entry.ts'
import type { Field } from './form.ts'

const STORAGE_KEY = 'gitkeel.draft.v1'

export interface EditorState extends Omit<FormDraft, 'saved'> {
  /** Absent until the host's first answer. */
  readonly saved?: SavedSettings
  /** The host did not answer the latest read. */
  readonly isCutOff: boolean
  /** The text of the Try box. */
  readonly command: string
}

/** What outlasts a reload of the tab. */
type Typed = Pick<EditorState, 'edits' | 'command'>

export type FormEditor = ReturnType<typeof createEditor>

type TabStorage = Pick<Storage, 'getItem' | 'setItem'>

export function createEditor(host: Client<'gitkeel'>, storage: TabStorage) {
  const listeners = new Set<() => void>()
  const restored = JSON.parse(storage.getItem(STORAGE_KEY) ?? '{}') as Partial<Typed>
  let state: EditorState = { edits: {}, command: '', ...restored, isCutOff: false }
  /** Counts the starts and ends of saves. A read that crossed one may be older than the save's own answer. */
  let saveMarks = 0

  function update(change: Partial<EditorState>): void {
    state = { ...state, ...change }
    for (const listener of listeners) listener()
    storage.setItem(STORAGE_KEY, JSON.stringify({ edits: state.edits, command: state.command } satisfies Typed))
  }

  /** The form, and with it every caller but `refresh`, exists only once the settings are read. */
  const draft = () => state as FormDraft
  const isSaving = () => state.attempt?.kind === 'saving'

  function setEdit(field: Field, edit: FieldDraft): void {
    if (isSaving()) return
    const { [field.id]: _previous, ...others } = state.edits
    const isUnchanged = edit.entry === entryOf(savedValueOf(draft(), field)) && !savedProblemOf(draft(), field)
    update({ edits: isUnchanged ? others : { ...others, [field.id]: edit }, attempt: undefined })
  }

  function editsAfter(outcome: SaveOutcome): Typed['edits'] {
    if (outcome.kind !== 'invalid') return outcome.kind === 'saved' ? {} : state.edits
    const refusalOf = (id: string) => outcome.problems.find(({ path }) => path.join('.') === id)?.message
    return Object.fromEntries(
      Object.entries(state.edits).map(([id, edit]) => [id, { ...edit, refusal: refusalOf(id) }]),
    )
  }

  /** Reads the saved settings again. */
  async function refresh(): Promise<void> {
    const marksBefore = saveMarks
    const saved = await host.read({}).catch(() => undefined)
    if (saveMarks !== marksBefore || isSaving()) return
    if (!saved) return update({ isCutOff: true })
    const hasLanded = () => soundEdits(draft()).every(({ path, to }) => isSameValue(valueAt(saved.shown, path), to))
    if (state.attempt?.kind === 'unconfirmed' && hasLanded()) update({ attempt: { kind: 'saved' }, edits: {}, saved })
    if (state.isCutOff || !isSameValue(saved, state.saved)) update({ saved, isCutOff: false })
  }

  async function save(): Promise<void> {
    if (isSaving() || editedFields(draft()).length === 0 || blockingFields(draft()).length > 0) return
    saveMarks++
    update({ attempt: { kind: 'saving' } })
    const answer = await host.save({ edits: soundEdits(draft()) }).catch(() => undefined)
    saveMarks++
    if (answer) return update({ attempt: answer.outcome, edits: editsAfter(answer.outcome), saved: answer.saved })
    // The request may have been lost, or only its answer.
    update({ attempt: { kind: 'unconfirmed' } })
    await refresh()
  }

  /** Like `edit`, for a user who has seen what someone else saved in the field meanwhile. */
  const resolve = (field: Field, entry: FormEntry) => setEdit(field, { entry, from: savedValueOf(draft(), field) })

  return {
    getSnapshot: () => state,
    subscribe(listener: () => void) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    refresh,
    edit(field: Field, entry: FormEntry) {
      const begun = state.edits[field.id]
      if (begun) setEdit(field, { entry, from: begun.from })
      else resolve(field, entry)
    },
    resolve,
    tryCommand: (command: string) => update({ command }),
    save,
    discard() {
      if (!isSaving()) update({ edits: {}, attempt: undefined })
    },
  }
}
