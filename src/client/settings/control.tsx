import type { ReactNode } from 'react'
import { assertNever } from '../../text/assert-never.ts'
import { useLocale } from '../locale.ts'
import { entryOf, type FormEntry } from './entry.ts'
import type { Field } from './form.ts'
import { choiceWords, words } from './words.ts'

interface Props {
  /** Its label has the id `${id}-label`, and what is said about it `${id}-help`. */
  readonly id: string
  readonly entry: FormEntry
  onEdit(entry: FormEntry): void
}

/** `choices` has the label of each value. */
export function Choice({ id, choices, entry, onEdit }: Props & { choices: Record<string, string> }): ReactNode {
  return (
    <div className="gitkeel-choice" role="radiogroup" aria-labelledby={`${id}-label`} aria-describedby={`${id}-help`}>
      {Object.entries(choices).map(([choice, label]) => (
        <label key={choice}>
          <input type="radio" name={id} checked={entry === choice} onChange={() => onEdit(choice)} />
          <span>{label}</span>
        </label>
      ))}
    </div>
  )
}

export function Control({ field, invalid, ...props }: Props & { field: Field; invalid: boolean }): ReactNode {
  const { id, entry, onEdit } = props
  const { control, schema } = field
  const locale = useLocale()
  const common = { id, 'aria-describedby': `${id}-help`, 'aria-invalid': invalid }
  const blank = control === 'list' ? words.commaHint[locale] : String(entryOf(schema.default))
  const typed = {
    ...common,
    className: 'gitkeel-input',
    value: String(entry),
    placeholder: schema.placeholder?.[locale] ?? blank,
    spellCheck: false,
    onChange: ({ target }: { target: { value: string } }) => onEdit(target.value),
  }
  switch (control) {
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
    case 'choice': {
      const labels = ('enum' in schema ? schema.enum : []).map((value) => [
        value,
        choiceWords[value]?.[locale] ?? value,
      ])
      return <Choice {...props} choices={Object.fromEntries(labels)} />
    }
    case 'number':
      return <input {...typed} inputMode="numeric" />
    case 'list':
    case 'line':
      return <input {...typed} />
    case 'text':
      return <textarea {...typed} rows={3} />
    default:
      return assertNever(control)
  }
}
