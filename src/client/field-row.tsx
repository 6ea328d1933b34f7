import type { ReactNode } from 'react'
import { assertNever } from '../text/assert-never.ts'
import { entryIn, problemIn, type Draft, type Editor } from './editor.ts'
import { entryOf, type Entry } from './entry.ts'
import { choicesOf, type Field } from './form.ts'
import { useLocale } from './locale.ts'
import { choiceWords, words } from './words.ts'

interface ControlProps {
  readonly field: Field
  readonly id: string
  readonly entry: Entry
  readonly invalid: boolean
  readonly disabled: boolean
  onEdit(entry: Entry): void
}

function Choice({ field, id, entry, disabled, onEdit }: ControlProps): ReactNode {
  const locale = useLocale()
  return (
    <div className="gitkeel-choice" role="radiogroup" aria-labelledby={`${id}-label`} aria-describedby={`${id}-help`}>
      {choicesOf(field).map((choice) => (
        <label key={choice}>
          <input
            type="radio"
            name={id}
            checked={entry === choice}
            disabled={disabled}
            onChange={() => onEdit(choice)}
          />
          <span>{choiceWords[choice]?.[locale] ?? choice}</span>
        </label>
      ))}
    </div>
  )
}

function Control(props: ControlProps): ReactNode {
  const { field, id, entry, invalid, disabled, onEdit } = props
  const locale = useLocale()
  const common = { id, disabled, 'aria-describedby': `${id}-help`, 'aria-invalid': invalid }
  const blank = field.control === 'list' ? words.commaHint[locale] : String(entryOf(field.schema.meta.default))
  const typed = {
    ...common,
    className: 'gitkeel-input',
    value: String(entry),
    placeholder: field.placeholder?.[locale] ?? blank,
    spellCheck: false,
    onChange: ({ target }: { target: { value: string } }) => onEdit(target.value),
  }
  switch (field.control) {
    case 'switch':
      return (
        <input
          {...common}
          className="gitkeel-switch"
          type="checkbox"
          role="switch"
          checked={entry === true}
          onChange={({ target }) => onEdit(target.checked)}
        />
      )
    case 'choice':
      return <Choice {...props} />
    case 'number':
      return <input {...typed} inputMode="numeric" />
    case 'list':
    case 'line':
      return <input {...typed} />
    case 'text':
      return <textarea {...typed} rows={3} />
    default:
      return assertNever(field.control)
  }
}

export function FieldRow({ field, draft, editor }: { field: Field; draft: Draft; editor: Editor }): ReactNode {
  const locale = useLocale()
  const id = `gitkeel-${field.id}`
  const problem = problemIn(draft, field)
  return (
    <div className="gitkeel-field" data-control={field.control}>
      <div className="gitkeel-caption">
        <label id={`${id}-label`} htmlFor={field.control === 'choice' ? undefined : id}>
          {field.label[locale]}
        </label>
        <p id={`${id}-help`} role={problem && 'alert'}>
          {(problem ?? field.help)[locale]}
        </p>
      </div>
      <Control
        field={field}
        id={id}
        entry={entryIn(draft, field)}
        invalid={problem !== undefined}
        disabled={!draft.saved.writable}
        onEdit={(entry) => editor.edit(field, entry)}
      />
    </div>
  )
}
