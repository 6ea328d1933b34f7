// Between a setting's value and what its control holds.
import type { Schema } from '../../config/schema.ts'
import { validate, type Problem } from '../../config/validate.ts'
import { BASH_UNWATCHED } from '../../dsh/page/protocol.ts'
import type { Message } from '../../text/message.ts'
import type { Field } from './form.ts'

/** What a control holds: text just as it was typed, or the state of a switch. */
export type FormEntry = string | boolean

export type Reading = { readonly value: unknown } | { readonly problem: Message }

export function entryOf(value: unknown): FormEntry {
  if (typeof value === 'boolean' || typeof value === 'string') return value
  return Array.isArray(value) ? value.map(entryOf).join(', ') : (JSON.stringify(value ?? undefined) ?? '')
}

/** Takes a list as people write or paste one: with any separator, one a line, or as YAML or JSON. */
export function namesIn(text: string): string[] {
  const unbracketed = text.trim().replace(/^\[([^[\]]*)\]$/, '$1')
  const names = unbracketed.split(/[\s,;，、；]+/).map((name) => name.replace(/^["'“‘](.*)["'”’]$/, '$1'))
  return [...new Set(names)].filter((name) => name !== '' && name !== '-')
}

/** The message names the value as it was typed, where the file's reader would name its key. */
function problemWith(value: unknown, schema: Schema, typed: string): Message | undefined {
  const problems: Problem[] = []
  validate(value, schema, problems, [typed])
  return problems[0]?.message
}

function readList({ id, schema }: Field, text: string): Reading {
  const names = namesIn(text)
  const { items } = schema as Extract<Schema, { type: 'array' }>
  const problem =
    names.map((name) => problemWith(name, items, name)).find(Boolean) ??
    (id === 'tools' && !names.includes('bash') ? BASH_UNWATCHED : problemWith(names, schema, id))
  return problem ? { problem } : { value: names }
}

function valueOf({ control }: Field, entry: FormEntry): unknown {
  if (typeof entry === 'boolean' || control === 'text') return entry
  const text = entry.trim()
  return control === 'number' && /^\d+$/.test(text) ? Number(text) : text
}

/** The value that an entry stands for. A blank stands for the default, but for a list, which is then empty. */
export function read(field: Field, entry: FormEntry): Reading {
  const text = String(entry)
  if (field.control === 'list') return readList(field, text)
  if (text.trim() === '') return { value: field.schema.default }
  const value = valueOf(field, entry)
  const problem = problemWith(value, field.schema, text.trim())
  return problem ? { problem } : { value }
}
