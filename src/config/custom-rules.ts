import type { CustomRule } from '../guard/custom-rule.ts'
import { isRecord, objectOf, type Schema } from './schema.ts'
import { type Problem, validate } from './validate.ts'

const listOf = (items: Schema, description?: string) => ({ description, type: 'array', items, minItems: 1 }) as const

const text = { type: 'string', minLength: 1 } as const
const id = { type: 'string', format: 'rule-id' } as const
const command = { type: 'string', format: 'command' } as const
const option = { type: 'string', format: 'option' } as const

export const customRulesSchema = {
  description: 'Rules of your own. One fires when all its conditions hold, and a list holds when any item does.',
  type: 'array',
  default: [],
  hidden: true,
  items: {
    type: 'object',
    properties: {
      id: { description: 'In kebab-case, such as "no-destroy".', ...id },
      on: {
        description: 'A program and any words of its subcommand, such as "terraform destroy", or a list of those.',
        anyOf: [command, listOf(command)],
      },
      decision: { enum: ['deny', 'ask'] },
      message: { description: 'The harm and the way out.', ...text },
      options: listOf(option, 'The command has one of these, such as "--force", "-f" or "--context=prod*".'),
      withoutOptions: listOf(option, 'It has none of these.'),
      operands: listOf(text, 'An operand matches one of these, in which "*" stands for any text.'),
      withoutOperands: listOf(text, 'No operand matches any of these.'),
      examples: {
        description: 'Commands on which the rule must fire, and must not. "gitkeel rules" checks them.',
        ...objectOf({ yes: { type: 'array', items: text }, no: { type: 'array', items: text } }),
      },
    },
    required: ['id', 'on', 'decision', 'message'],
    additionalProperties: false,
  },
} as const satisfies Schema

/**
 * The rules in a file's `customRules`, whose problems the file's own check reports. An entry with a fault fails closed:
 * it loses its conditions, and asks about every use of the commands that it names.
 */
export function customRulesIn(document: unknown): readonly CustomRule[] {
  const entries = isRecord(document) ? [document.customRules ?? []].flat() : []
  return entries.flatMap((entry): CustomRule[] => {
    const problems: Problem[] = []
    const sound = validate(entry, customRulesSchema.items, problems) as CustomRule | undefined
    const fault = problems.find(({ path }) => path[0] !== 'examples')
    if (sound && !fault) return [sound]
    const on = isRecord(entry) ? [entry.on].flat().filter((name): name is string => fits(name, command)) : []
    if (!isRecord(entry) || on.length === 0) return []
    const message = `This command has a rule whose definition is faulty: ${fault!.message.en}. Ask the user to correct it.`
    return [
      {
        id: fits(entry.id, id) ? String(entry.id) : `faulty-${on[0]!.toLowerCase().replace(/\W+/g, '-')}`,
        on,
        decision: 'ask',
        message,
      },
    ]
  })
}

const fits = (value: unknown, schema: Schema): boolean => validate(value, schema, []) !== undefined
