// The form's layout, derived from the table of settings.
import type { ObjectSchema, Schema } from '../../config/schema.ts'
import { settingsTable } from '../../config/table.ts'
import type { Path } from '../../dsh/page/protocol.ts'
import type { Message } from '../../text/message.ts'
import { words } from './words.ts'

type Control = 'switch' | 'choice' | 'number' | 'list' | 'line' | 'text'

interface Caption {
  readonly label: Message
  readonly help: Message
}

export interface Field extends Caption {
  /** The path, joined by dots. */
  readonly id: string
  readonly path: Path
  readonly control: Control
  readonly schema: Schema
}

export interface FieldGroup extends Caption {
  readonly id: string
  readonly fields: readonly Field[]
  /** The switch of a part that can be off. */
  readonly enabled?: Field
}

/** A setting with no control, such as a list of objects, is edited in the file. A save leaves it as it is. */
function controlOf(schema: Schema): Control | undefined {
  if ('enum' in schema) return 'choice'
  if (!('type' in schema) || schema.type === 'object') return undefined
  if (schema.type === 'array') return controlOf(schema.items) === 'line' ? 'list' : undefined
  if (schema.type === 'string') return schema.multiline ? 'text' : 'line'
  return schema.type === 'boolean' ? 'switch' : 'number'
}

function captionOf({ label, help, hidden }: Schema): Caption | undefined {
  return label && help && !hidden ? { label, help } : undefined
}

function fieldsOf({ properties }: ObjectSchema, prefix: Path): Field[] {
  return Object.entries(properties).flatMap(([key, schema]) => {
    const [caption, control, path] = [captionOf(schema), controlOf(schema), [...prefix, key]]
    return caption && control ? { ...caption, id: path.join('.'), path, control, schema } : []
  })
}

const nested = Object.entries<Schema>(settingsTable.properties).flatMap(([id, schema]): FieldGroup[] => {
  const caption = captionOf(schema)
  if (!caption || !('properties' in schema)) return []
  const fields = fieldsOf(schema, [id])
  return [{ ...caption, id, fields, enabled: fields.find(({ path }) => path.at(-1) === 'enabled') }]
})

const topLevel = fieldsOf(settingsTable, [])
const branchNames = topLevel.find(({ id }) => id === 'protectedBranches')!

/** They head the page. */
export const mainSwitches: readonly Field[] = topLevel.filter(({ control }) => control === 'switch')

/** The rule protects nothing until branches are named, so their field stands right beneath it. */
const withBranchNames = (group: FieldGroup): FieldGroup => ({
  ...group,
  fields: group.fields.flatMap((field) => (field.id === 'rules.protected-branch' ? [field, branchNames] : field)),
})

const guardOptions: FieldGroup = {
  id: 'guard',
  label: words.guardOptions,
  help: words.guardOptionsHelp,
  fields: topLevel.filter((field) => !mainSwitches.includes(field) && field !== branchNames),
}

/** The guard's groups, and then one for each part. */
export const groups: readonly FieldGroup[] = [
  ...nested.filter((group) => !group.enabled).map(withBranchNames),
  guardOptions,
  ...nested.filter((group) => group.enabled),
]

export const fields: readonly Field[] = [...mainSwitches, ...groups.flatMap((group) => group.fields)]
