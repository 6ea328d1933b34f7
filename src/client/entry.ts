// Between a setting's value and what its control holds.
import type Schema from '@deepseek-ai/schemastery'
import type { Message } from '../text/message.ts'
import type { Field } from './form.ts'
import { problems } from './words.ts'

/** What a control holds: text just as it was typed, or the state of a switch. */
export type Entry = string | boolean

export type Reading = { readonly value: unknown } | { readonly problem: Message }

export function valueAt(settings: unknown, { path }: Field): unknown {
  return path.reduce((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], settings)
}

export function entryOf(value: unknown): Entry {
  if (typeof value === 'boolean') return value
  return Array.isArray(value) ? value.join(', ') : String(value ?? '')
}

function accepts(schema: Schema, value: unknown): boolean {
  try {
    schema(value)
    return true
  } catch {
    return false
  }
}

function readList({ schema }: Field, text: string): Reading {
  const names = text
    .split(/[,，、]/)
    .map((name) => name.trim())
    .filter(Boolean)
  const bad = names.find((name) => !accepts(schema, [name]))
  return bad === undefined ? { value: [...new Set(names)] } : { problem: problems.badName(bad) }
}

function readNumber({ schema }: Field, text: string): Reading {
  const value = Number(text)
  const valid = /^\s*\d+\s*$/.test(text) && Number.isSafeInteger(value) && accepts(schema, value)
  return valid ? { value } : { problem: problems.badNumber(schema.meta.min, schema.meta.max) }
}

/** The value that an entry stands for, as the schema judges it. A blank number or line stands for the default. */
export function read(field: Field, entry: Entry): Reading {
  const { control, schema } = field
  const text = String(entry)
  if (control === 'list') return readList(field, text)
  if ((control === 'number' || control === 'line') && text.trim() === '') return { value: schema.meta.default }
  if (control === 'number') return readNumber(field, text)
  const value = control === 'line' ? text.trim() : entry
  return accepts(schema, value) ? { value } : { problem: problems.badValue(text) }
}
