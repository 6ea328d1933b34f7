import type { Message } from '../text/message.ts'
import { formats } from './formats.ts'
import { isRecord, type ObjectSchema, type Schema } from './schema.ts'

/** Keys and list indexes from the top of a document. It is empty for the document as a whole. */
export type FieldPath = readonly (string | number)[]

export interface Problem {
  /** `unworkable` is a value of the right type that cannot do its job, such as the branch name `origin/main`. */
  readonly kind: 'invalid' | 'unworkable' | 'unknown-key'
  readonly path: FieldPath
  /** Names the field, and has no full stop. It never quotes a value, since the file may be a link to a secret. */
  readonly message: Message
}

/** Returns the parts of `value` that fit the schema, and adds a problem for each other part. `null` counts as absent. */
export function validate(value: unknown, schema: Schema, problems: Problem[], path: FieldPath = []): unknown {
  if (value === undefined || value === null) return undefined
  const reject = (kind: Problem['kind'], complaint: Message) => void problems.push(problemAt(path, kind, complaint))
  const chosen = 'anyOf' in schema ? schema.anyOf.find((option) => hasType(value, option)) : schema
  if (!chosen || !hasType(value, chosen)) {
    const { en, zh } = expectation(schema)
    return reject('invalid', { en: `must be ${en}`, zh: `必须是${zh}` })
  }
  if ('properties' in chosen) return validateObject(value as object, chosen, problems, path)
  if ('items' in chosen) {
    const items = value as unknown[]
    if (items.length < (chosen.minItems ?? 0)) return reject('unworkable', { en: 'is empty', zh: '不能为空' })
    // A list has no place for an absent item, so `null` must fail the check of its type.
    return items.flatMap((item, index) => validate(item ?? NaN, chosen.items, problems, [...path, index]) ?? [])
  }
  const complaint = 'format' in chosen && chosen.format && formats[chosen.format](value as string)
  return complaint ? reject('unworkable', complaint) : value
}

function validateObject(value: object, schema: ObjectSchema, problems: Problem[], path: FieldPath): unknown {
  const { properties, additionalProperties, required = [] } = schema
  const sound = new Map<string, unknown>()
  for (const [key, given] of Object.entries(value)) {
    const field = Object.hasOwn(properties, key) ? properties[key] : additionalProperties
    if (field === false) problems.push(unknownKey([...path, key], Object.keys(properties)))
    const kept = field ? validate(given, field, problems, [...path, key]) : undefined
    if (kept !== undefined) sound.set(key, kept)
  }
  for (const key of required) {
    const isAbsent = ((value as Record<string, unknown>)[key] ?? null) === null
    if (isAbsent) problems.push(problemAt([...path, key], 'invalid', { en: 'is missing', zh: '不能缺少' }))
  }
  return required.every((key) => sound.has(key)) ? Object.fromEntries(sound) : undefined
}

function hasType(value: unknown, schema: Schema): boolean {
  if ('enum' in schema) return schema.enum.includes(value as string)
  if ('anyOf' in schema) return schema.anyOf.some((option) => hasType(value, option))
  switch (schema.type) {
    case 'boolean':
      return typeof value === 'boolean'
    case 'string':
      return typeof value === 'string' && value.length >= (schema.minLength ?? 0)
    case 'integer':
      return (
        Number.isSafeInteger(value) && Number(value) >= schema.minimum && Number(value) <= (schema.maximum ?? Infinity)
      )
    case 'array':
      return Array.isArray(value)
    case 'object':
      return isRecord(value)
  }
}

function expectation(schema: Schema): Message {
  if ('enum' in schema) return either(schema.enum.map((choice) => literal(JSON.stringify(choice))))
  if ('anyOf' in schema) return either(schema.anyOf.map(expectation))
  switch (schema.type) {
    case 'boolean':
      return either([literal('true'), literal('false')])
    case 'string':
      return schema.minLength
        ? { en: 'a string that is not empty', zh: '非空字符串' }
        : { en: 'a string', zh: '字符串' }
    case 'integer': {
      const { minimum, maximum } = schema
      if (maximum === undefined) return { en: `a whole number of at least ${minimum}`, zh: `不小于 ${minimum} 的整数` }
      return { en: `a whole number from ${minimum} to ${maximum}`, zh: ` ${minimum} 到 ${maximum} 之间的整数` }
    }
    case 'array':
      return 'properties' in schema.items
        ? { en: 'a list of objects', zh: '对象列表' }
        : { en: 'a list of names', zh: '名称列表' }
    case 'object':
      return { en: 'an object', zh: '对象' }
  }
}

const literal = (text: string): Message => ({ en: text, zh: ` ${text}` })

const either = (options: readonly Message[]): Message => ({
  en: options.map(({ en }) => en).join(' or '),
  zh: options.map(({ zh }) => zh).join(' 或'),
})

export function unknownKey(path: FieldPath, known: readonly string[]): Problem {
  const keys = known.filter((key) => key !== '$schema')
  return problemAt(path, 'unknown-key', {
    en: `is not a known key (there are ${keys.join(', ')})`,
    zh: `不是有效的键（可用的有 ${keys.join('、')}）`,
  })
}

function problemAt(path: FieldPath, kind: Problem['kind'], { en, zh }: Message): Problem {
  const name = path
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : index > 0 ? `.${step}` : step))
    .join('')
  const message = name
    ? { en: `"${name}" ${en}`, zh: `“${name}”${zh}` }
    : { en: `the top level ${en}`, zh: `顶层${zh}` }
  return { kind, path, message }
}

/**
 * Whether a problem may have cost a name in `protectedBranches`. It may concern the whole file, that list, a misspelling
 * of its key, the key under a wrong parent, or settings that were copied with DSH's `gitkeel` key around them.
 */
export function endangersBranches({ path: [first, ...deeper] }: Problem): boolean {
  return first === undefined || /protect|branch|^gitkeel$/i.test(String(first)) || deeper.includes('protectedBranches')
}
