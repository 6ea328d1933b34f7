// The draft and its saving. It lives outside React, so that closing the settings dialog loses no edit.
import { FORMAT_VERSION } from '../config/table.ts'
import type { Settings } from '../config/settings.ts'
import type { Change, Observable, SavedSettings, SaveResult, SettingsStore } from '../dsh/adapter/browser.ts'
import type { Message } from '../text/message.ts'
import { entryOf, read, valueAt, type Entry } from './entry.ts'
import type { Field } from './form.ts'

export interface Draft {
  readonly saved: SavedSettings
  readonly edits: ReadonlyMap<Field, Entry>
  /** The latest save, until the next edit. */
  readonly attempt?: SaveResult | { readonly kind: 'saving' }
}

export interface Editor extends Observable<Draft> {
  edit(field: Field, entry: Entry): void
  save(): Promise<void>
  /** Drops the edits, which leaves the settings as the host has them now. */
  discard(): void
}

export function entryIn({ saved, edits }: Draft, field: Field): Entry {
  return edits.get(field) ?? entryOf(valueAt(saved.value, field))
}

export function problemIn({ edits }: Draft, field: Field): Message | undefined {
  const entry = edits.get(field)
  const reading = entry === undefined ? undefined : read(field, entry)
  return reading && 'problem' in reading ? reading.problem : undefined
}

export const isValid = (draft: Draft): boolean => [...draft.edits.keys()].every((field) => !problemIn(draft, field))

function validEdits({ edits }: Draft): [Field, unknown][] {
  return [...edits].flatMap(([field, entry]) => {
    const reading = read(field, entry)
    return 'value' in reading ? [[field, reading.value]] : []
  })
}

/** The settings as they would be after a save. */
export function settingsIn(draft: Draft): Settings {
  const settings = structuredClone(draft.saved.value)
  for (const [field, value] of validEdits(draft)) {
    const group = valueAt(settings, { ...field, path: field.path.slice(0, -1) }) as Record<string, unknown>
    group[field.path.at(-1)!] = value
  }
  return settings as Settings
}

/** A value that is back at its default is cleared, so that the file holds only what the user chose. */
function changesIn(draft: Draft): Change[] {
  return validEdits(draft).map(([field, value]) => {
    const { path, schema } = field
    const inherited = valueAt(draft.saved.base, field) ?? schema.meta.default
    return entryOf(value) === entryOf(inherited) ? { op: 'unset', path } : { op: 'set', path, value }
  })
}

const STAMP: Change = { op: 'set', path: ['version'], value: FORMAT_VERSION }

export function createEditor(store: SettingsStore): Editor & { dispose(): void } {
  const listeners = new Set<() => void>()
  let draft: Draft = { saved: store.getSnapshot(), edits: new Map() }
  /** The revision that the user was looking at when the first edit was made. */
  let revision: number | undefined

  function update(change: Partial<Draft>): void {
    draft = { ...draft, ...change }
    for (const listener of listeners) listener()
  }

  return {
    getSnapshot: () => draft,
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    edit(field, entry) {
      if (draft.attempt?.kind === 'saving') return
      if (draft.edits.size === 0) revision = draft.saved.revision
      const edits = new Map(draft.edits).set(field, entry)
      if (entry === entryOf(valueAt(draft.saved.value, field))) edits.delete(field)
      update({ edits, attempt: undefined })
    },
    async save() {
      if (draft.edits.size === 0 || !isValid(draft) || draft.attempt?.kind === 'saving') return
      update({ attempt: { kind: 'saving' } })
      const attempt = await store
        .save([STAMP, ...changesIn(draft)], revision)
        .catch((error: Error): SaveResult => ({ kind: 'refused', cause: error.message }))
      update(attempt.kind === 'saved' ? { attempt, edits: new Map() } : { attempt })
    },
    discard: () => update({ edits: new Map(), attempt: undefined }),
    dispose: store.subscribe(() => update({ saved: store.getSnapshot() })),
  }
}
