import type { ReactNode } from 'react'
import type { Locale } from '../../text/message.ts'
import { useLocale } from '../locale.ts'
import { blockingFields, editedFields, problemOf, type FormDraft } from './draft.ts'
import type { FormProps } from './field-row.tsx'
import { changedMeanwhile, toCorrect, words } from './words.ts'

function statusOf(draft: FormDraft, locale: Locale): { text: string; isBad?: true } {
  const { attempt } = draft
  const blocking = blockingFields(draft)
  if (blocking.length > 0 && attempt?.kind !== 'saving') {
    const unsound = blocking.filter((field) => problemOf(draft, field))
    const [complaint, named] = unsound.length > 0 ? [toCorrect, unsound] : [changedMeanwhile, blocking]
    return { text: complaint(named.map(({ label }) => label[locale]))[locale], isBad: true }
  }
  if (attempt?.kind === 'failed') return { text: words.notSaved[locale] + attempt.cause[locale], isBad: true }
  if (attempt?.kind === 'unconfirmed') return { text: words.unconfirmed[locale], isBad: true }
  if (attempt?.kind === 'saving' || attempt?.kind === 'saved') return { text: words[attempt.kind][locale] }
  return { text: editedFields(draft).length > 0 ? words.unsaved[locale] : '' }
}

export function Footer({ draft, editor }: FormProps): ReactNode {
  const locale = useLocale()
  const { text, isBad } = statusOf(draft, locale)
  // A button that became `disabled` under the focus would drop it out of the dialog.
  const isIdle = editedFields(draft).length === 0 || draft.attempt?.kind === 'saving'
  return (
    <footer className="gitkeel-card gitkeel-footer">
      <p role="status" data-tone={isBad && 'bad'}>
        {text}
      </p>
      <div className="gitkeel-buttons">
        <button type="button" aria-disabled={isIdle} onClick={editor.discard}>
          {words.discard[locale]}
        </button>
        <button type="submit" aria-disabled={isIdle}>
          {words.save[locale]}
        </button>
      </div>
    </footer>
  )
}
