import type { ReactNode } from 'react'
import { isValid, type Draft, type Editor } from './editor.ts'
import { useLocale } from './locale.ts'
import { words } from './words.ts'

function stateOf(draft: Draft) {
  if (!draft.saved.writable) return 'readOnly'
  if (draft.attempt) return draft.attempt.kind
  if (!isValid(draft)) return 'invalid'
  return draft.edits.size > 0 ? 'unsaved' : undefined
}

export function Footer({ draft, editor }: { draft: Draft; editor: Editor }): ReactNode {
  const locale = useLocale()
  const state = stateOf(draft)
  const cause = draft.attempt?.kind === 'refused' && draft.attempt.cause
  const idle = draft.edits.size === 0 || state === 'saving'
  return (
    <footer className="gitkeel-footer">
      <p role="status" data-state={state}>
        {state && words[state][locale]} {cause}
      </p>
      <button type="button" disabled={idle} onClick={editor.discard}>
        {(state === 'conflict' ? words.reload : words.discard)[locale]}
      </button>
      <button type="submit" disabled={idle || state === 'invalid'}>
        {words.save[locale]}
      </button>
    </footer>
  )
}
