import { useMemo, useSyncExternalStore, type FocusEvent, type FormEvent, type ReactNode } from 'react'
import type { SavedSettings } from '../../dsh/page/protocol.ts'
import { useLocale } from '../locale.ts'
import { useRepeated } from '../use-repeated.ts'
import { blockingFields, settingsIn, type FormDraft } from './draft.ts'
import type { FormEditor, EditorState } from './editor.ts'
import { FieldRow, focusRow, type FormProps } from './field-row.tsx'
import { Footer } from './footer.tsx'
import { groups, mainSwitches } from './form.ts'
import { GroupCard } from './group-card.tsx'
import { TryCommand } from './try-command.tsx'
import { words } from './words.ts'

/** Neither host announces an edit that it could not read, so the page looks for itself. */
const REFRESH_PAUSE_MS = 1500

function Problems({ saved: { warnings, unreadable } }: { saved: SavedSettings }): ReactNode {
  const locale = useLocale()
  if (warnings.length === 0) return null
  return (
    <section className="gitkeel-card gitkeel-problems" role="alert">
      <strong>{(unreadable ? words.unreadable : words.unsound)[locale]}</strong>
      {warnings.map((message, index) => (
        <p key={index}>{message[locale]}</p>
      ))}
    </section>
  )
}

/** The browser counts a control behind the footer as visible, and would not scroll to it. */
function revealFocused({ target }: FocusEvent<HTMLElement>): void {
  if (target.matches(':focus-visible')) target.scrollIntoView({ block: 'nearest' })
}

function Form({ isCutOff, command, ...form }: FormProps & Pick<EditorState, 'isCutOff' | 'command'>): ReactNode {
  const { draft, editor } = form
  const { saved, edits } = draft
  const locale = useLocale()
  const settings = useMemo(() => settingsIn({ saved, edits }), [saved, edits])

  async function submit(event: FormEvent): Promise<void> {
    const element = event.currentTarget
    event.preventDefault()
    await editor.save()
    const [blocking] = blockingFields(editor.getSnapshot() as FormDraft)
    if (blocking) focusRow(element.querySelector(`[data-field="${blocking.id}"]`))
  }

  return (
    <form className="gitkeel gitkeel-page" aria-label="Gitkeel" onSubmit={submit} onFocus={revealFocused}>
      {isCutOff && <p role="alert">{words.cutOff[locale]}</p>}
      <Problems saved={saved} />
      <section className="gitkeel-card">
        {mainSwitches.map((field) => (
          <FieldRow key={field.id} field={field} {...form} />
        ))}
      </section>
      <TryCommand typed={command} onType={editor.tryCommand} settings={settings} agentLocale={saved.locale} />
      {groups
        .filter(({ id, enabled }) => !enabled || id in saved.parts)
        .map((group) => (
          <GroupCard key={group.id} group={group} settings={settings} {...form} />
        ))}
      <Footer {...form} />
    </form>
  )
}

export function Page({ editor }: { editor: FormEditor }): ReactNode {
  const locale = useLocale()
  const { saved, edits, attempt, ...rest } = useSyncExternalStore(editor.subscribe, editor.getSnapshot)
  useRepeated(editor.refresh, REFRESH_PAUSE_MS)
  if (!saved) return <p className="gitkeel">{(rest.isCutOff ? words.unavailable : words.loading)[locale]}</p>
  return <Form draft={{ saved, edits, attempt }} editor={editor} {...rest} />
}
