import { useId, type MouseEvent, type ReactNode } from 'react'
import type { Message } from '../../text/message.ts'
import { useLocale } from '../locale.ts'
import { Control } from './control.tsx'
import { entryIn, hasConflict, problemOf, savedProblemOf, savedValueOf, type FormDraft } from './draft.ts'
import type { FormEditor } from './editor.ts'
import { entryOf, namesIn, read, type FormEntry } from './entry.ts'
import type { Field } from './form.ts'
import { changedElsewhere, inTheFile, words } from './words.ts'

export interface FormProps {
  readonly draft: FormDraft
  readonly editor: FormEditor
}

type Props = FormProps & { readonly field: Field }

/** Something that the user must settle about a field, with the entries that would settle it. */
interface Issue {
  readonly message: Message
  readonly options: readonly (readonly [label: Message, entry: FormEntry])[]
}

/** Opens the group of a field's row, if it is folded, and puts the caret in its control. */
export function focusRow(row: Element | null | undefined): void {
  row?.closest('details')?.setAttribute('open', '')
  row?.querySelector<HTMLElement>('input:not([type=radio]), input:checked, textarea')?.focus()
  row?.scrollIntoView({ block: 'nearest' })
}

function conflictIn(draft: FormDraft, field: Field): Issue {
  const [mine, theirs] = [entryIn(draft, field), entryOf(savedValueOf(draft, field))]
  const both = field.control === 'list' ? [[words.keepBoth, entryOf(namesIn(`${theirs} ${mine}`))] as const] : []
  return { message: changedElsewhere(theirs), options: [...both, [words.keepMine, mine], [words.takeTheirs, theirs]] }
}

/** A value that the file's reader refuses, such as `main, dev` without its brackets, may be one that the form can read. */
function unsoundIn(draft: FormDraft, field: Field, problem: Message): Issue {
  const entry = entryIn(draft, field)
  const correction = 'value' in read(field, entry) ? ([words.correct, entry] as const) : undefined
  return { message: inTheFile(problem), options: [correction ?? [words.useDefault, entryOf(field.schema.default)]] }
}

function issueIn(draft: FormDraft, field: Field): Issue | undefined {
  const problem = problemOf(draft, field)
  if (problem) return { message: problem, options: [] }
  if (hasConflict(draft, field)) return conflictIn(draft, field)
  const savedProblem = field.id in draft.edits ? undefined : savedProblemOf(draft, field)
  return savedProblem && unsoundIn(draft, field, savedProblem)
}

function Settlements({ field, editor, options }: Props & Pick<Issue, 'options'>): ReactNode {
  const locale = useLocale()
  function choose({ currentTarget }: MouseEvent, entry: FormEntry): void {
    focusRow(currentTarget.closest('[data-field]'))
    editor.resolve(field, entry)
  }
  return (
    <div className="gitkeel-buttons">
      {options.map(([label, entry]) => (
        <button key={label.en} type="button" onClick={(event) => choose(event, entry)}>
          {label[locale]}
        </button>
      ))}
    </div>
  )
}

export function FieldRow(props: Props & { note?: Message | undefined }): ReactNode {
  const { field, draft, editor, note } = props
  const locale = useLocale()
  const id = useId()
  const issue = issueIn(draft, field)
  return (
    <div className="gitkeel-field" data-field={field.id} data-control={field.control}>
      <div className="gitkeel-caption">
        <label id={`${id}-label`} htmlFor={field.control === 'choice' ? undefined : id}>
          {field.label[locale]}
        </label>
        <p id={`${id}-help`} role={issue && 'alert'}>
          {(issue?.message ?? field.help)[locale]}
          {note && !issue && <em> {note[locale]}</em>}
        </p>
      </div>
      <Control
        field={field}
        id={id}
        entry={entryIn(draft, field)}
        invalid={issue !== undefined}
        onEdit={(entry) => editor.edit(field, entry)}
      />
      {issue && issue.options.length > 0 && <Settlements {...props} options={issue.options} />}
    </div>
  )
}
