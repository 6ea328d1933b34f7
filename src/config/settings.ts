import z from '@deepseek-ai/schemastery'
import type { Schema } from './schema.ts'
import { settingsTable, type Settings as Values } from './table.ts'

function typeOf(schema: Schema): z {
  if ('enum' in schema) return z.union([...schema.enum])
  if ('anyOf' in schema) return z.union(schema.anyOf.map(typeOf))
  switch (schema.type) {
    case 'boolean':
      return z.boolean()
    case 'string':
      return schema.multiline ? z.string().role('textarea') : z.string()
    case 'integer':
      return z.natural().min(schema.minimum).max(schema.maximum!)
    case 'array':
      return z.array('properties' in schema.items ? z.any() : z.string().pattern(/^\S+$/))
    case 'object':
      return z.object(Object.fromEntries(Object.entries(schema.properties).map(([key, field]) => [key, strict(field)])))
  }
}

function strict(schema: Schema): z {
  const { label, help, placeholder, hidden } = schema
  const typed = schema.default === undefined ? typeOf(schema) : typeOf(schema).default(schema.default)
  return typed.hidden(hidden ?? false).extra('extra', { label, help, placeholder })
}

/** The table as a schema that refuses unsound values. */
export const Settings = strict(settingsTable) as z<Values>

export type Settings = Values
