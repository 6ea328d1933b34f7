// The form's layout, derived from the settings schema.
import type Schema from '@deepseek-ai/schemastery'
import { captionOf, type Caption } from '../config/caption.ts'
import { Settings } from '../config/settings.ts'
import { words } from './words.ts'

export type Control = 'switch' | 'choice' | 'number' | 'list' | 'line' | 'text'

export interface Field extends Caption {
  /** The path, joined by dots. */
  readonly id: string
  readonly path: readonly string[]
  readonly control: Control
  readonly schema: Schema
}

export interface Group extends Caption {
  readonly id: string
  readonly fields: readonly Field[]
  /** The switch of a part that can be off. */
  readonly enabled?: Field
}

function controlOf({ type, meta }: Schema): Control {
  switch (type) {
    case 'boolean':
      return 'switch'
    case 'union':
      return 'choice'
    case 'number':
      return 'number'
    case 'array':
      return 'list'
    case 'string':
      return meta.role === 'textarea' ? 'text' : 'line'
    default:
      throw new TypeError(`The settings page has no control for a field of type ${type}.`)
  }
}

const childrenOf = ({ dict = {} }: Schema): [string, Schema][] =>
  Object.entries(dict).filter(([, { meta }]) => !meta.hidden)

function fieldsOf(parent: Schema, prefix: readonly string[]): Field[] {
  return childrenOf(parent)
    .filter(([, schema]) => schema.type !== 'object')
    .map(([key, schema]) => {
      const path = [...prefix, key]
      return { ...captionOf(schema), id: path.join('.'), path, control: controlOf(schema), schema }
    })
}

function groupOf([id, schema]: [string, Schema]): Group {
  const fields = fieldsOf(schema, [id])
  return { ...captionOf(schema), id, fields, enabled: fields.find(({ path }) => path.at(-1) === 'enabled') }
}

const topLevel = fieldsOf(Settings, [])
const nested = childrenOf(Settings)
  .filter(([, schema]) => schema.type === 'object')
  .map(groupOf)

export const enforce: Field = topLevel.find(({ id }) => id === 'enforce')!

const guardOptions: Group = {
  id: 'guard',
  label: words.guardOptions,
  help: words.guardOptionsHelp,
  fields: topLevel.filter((field) => field !== enforce),
}

/** The guard's groups, and then one for each part. */
export const groups: readonly Group[] = [
  ...nested.filter((group) => !group.enabled),
  guardOptions,
  ...nested.filter((group) => group.enabled),
]

export const fields: readonly Field[] = [enforce, ...groups.flatMap((group) => group.fields)]

export const choicesOf = ({ schema }: Field): string[] => (schema.list ?? []).map(({ value }) => String(value))
