import { useMemo, useSyncExternalStore, type FocusEvent, type FormEvent, type ReactNode } from 'react'
import type { Observable } from '../dsh/adapter/browser.ts'
import { entryIn, settingsIn, type Draft, type Editor } from './editor.ts'
import { FieldRow } from './field-row.tsx'
import { Footer } from './footer.tsx'
import { enforce, groups, type Group } from './form.ts'
import { LocaleContext, useLocale } from './locale.ts'
import { TryCommand } from './try-command.tsx'
import { words } from './words.ts'

function GroupCard({ group, draft, editor }: { group: Group; draft: Draft; editor: Editor }): ReactNode {
  const locale = useLocale()
  const { label, help, fields, enabled } = group
  return (
    <details className="gitkeel-card" open={!enabled}>
      <summary>
        <span className="gitkeel-caption">
          <strong>{label[locale]}</strong>
          <span>{help[locale]}</span>
        </span>
        {enabled && !entryIn(draft, enabled) && <span className="gitkeel-badge">{words.off[locale]}</span>}
      </summary>
      {fields.map((field) => (
        <FieldRow key={field.id} field={field} draft={draft} editor={editor} />
      ))}
    </details>
  )
}

/** The browser counts a control behind the footer as visible, and would not scroll to it. */
function revealFocused({ target }: FocusEvent<HTMLElement>): void {
  if (target.matches(':focus-visible')) target.scrollIntoView({ block: 'nearest' })
}

function Form({ draft, editor }: { draft: Draft; editor: Editor }): ReactNode {
  const settings = useMemo(() => settingsIn(draft), [draft])
  function submit(event: FormEvent): void {
    event.preventDefault()
    void editor.save()
  }
  return (
    <form className="gitkeel" aria-label="Gitkeel" onSubmit={submit} onFocus={revealFocused}>
      <section className="gitkeel-card">
        <FieldRow field={enforce} draft={draft} editor={editor} />
      </section>
      <TryCommand settings={settings} />
      {groups.map((group) => (
        <GroupCard key={group.id} group={group} draft={draft} editor={editor} />
      ))}
      <Footer draft={draft} editor={editor} />
    </form>
  )
}

export function Page({ editor, language }: { editor: Editor; language: Observable<{ active: string }> }): ReactNode {
  const draft = useSyncExternalStore(editor.subscribe, editor.getSnapshot)
  const locale = useSyncExternalStore(language.subscribe, language.getSnapshot).active === 'zh' ? 'zh' : 'en'
  const { status } = draft.saved
  if (status !== 'ready') return <p className="gitkeel-notice">{words[status][locale]}</p>
  return (
    <LocaleContext.Provider value={locale}>
      <Form draft={draft} editor={editor} />
    </LocaleContext.Provider>
  )
}
