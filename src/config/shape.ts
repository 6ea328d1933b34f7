import type { Message } from '../text/message.ts'

/**
 * The part of JSON Schema that our files need. It is checked here because the hook reads these files, and loading a
 * validation library would take longer than all its other work.
 */
export type Shape = { readonly description?: string } & (
  | { readonly enum: readonly (string | number)[] }
  | { readonly type: 'boolean' }
  | { readonly type: 'string'; readonly minLength?: 1 }
  | { readonly type: 'integer'; readonly minimum: 1 }
  | { readonly type: 'array'; readonly items: Shape }
  | ObjectShape
)

export interface ObjectShape {
  readonly type: 'object'
  readonly properties: Readonly<Record<string, Shape>>
  /** What other keys may hold. Without it they are let be. */
  readonly additionalProperties?: Shape | false
}

export const listOfNames: Shape = { type: 'array', items: { type: 'string', minLength: 1 } }

export const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** The parts of `value` that fit the shape. What is wrong with each of the others goes into `faults`. */
export function keepFitting(value: unknown, shape: Shape, faults: Message[], path = ''): unknown {
  const expected = mismatch(value, shape)
  if (expected) {
    const name = path ? { en: `"${path}"`, zh: `“${path}”` } : { en: 'the top level', zh: '顶层' }
    faults.push({ en: `${name.en} must be ${expected.en}`, zh: `${name.zh}必须是${expected.zh}` })
    return undefined
  }
  if (!('properties' in shape)) return value

  const kept: Record<string, unknown> = {}
  for (const [key, inner] of Object.entries(value as object)) {
    const innerShape = Object.hasOwn(shape.properties, key) ? shape.properties[key] : shape.additionalProperties
    const innerPath = path ? `${path}.${key}` : key
    if (innerShape === false) faults.push(unknownKey(innerPath, shape))
    const fitting = innerShape && inner !== undefined ? keepFitting(inner, innerShape, faults, innerPath) : undefined
    if (fitting !== undefined) kept[key] = fitting
  }
  return kept
}

/** What the value should have been, if it is not. */
function mismatch(value: unknown, shape: Shape): Message | undefined {
  if ('enum' in shape) {
    if (shape.enum.includes(value as string)) return undefined
    const choices = shape.enum.map((choice) => JSON.stringify(choice))
    return { en: choices.join(' or '), zh: ` ${choices.join(' 或 ')}` }
  }
  switch (shape.type) {
    case 'boolean':
      return typeof value === 'boolean' ? undefined : { en: 'true or false', zh: ' true 或 false' }
    case 'string':
      return typeof value === 'string' && value.length >= (shape.minLength ?? 0)
        ? undefined
        : { en: 'a string', zh: '字符串' }
    case 'integer':
      return Number.isInteger(value) && (value as number) >= shape.minimum
        ? undefined
        : { en: 'a positive whole number', zh: '正整数' }
    case 'array': {
      const fits = Array.isArray(value) && value.every((item) => !mismatch(item, shape.items))
      return fits ? undefined : { en: 'a list of names', zh: '名称列表' }
    }
    case 'object':
      return isRecord(value) ? undefined : { en: 'an object', zh: '对象' }
  }
}

function unknownKey(path: string, { properties }: ObjectShape): Message {
  const keys = Object.keys(properties).filter((key) => key !== '$schema')
  return {
    en: `"${path}" is not a known key (there are ${keys.join(', ')})`,
    zh: `“${path}”不是有效的键（可用的有 ${keys.join('、')}）`,
  }
}
