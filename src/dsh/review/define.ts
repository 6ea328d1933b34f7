import type { Context } from '@deepseek-ai/cordis'
import {
  defineTool,
  type InferArgs,
  type JsonValue,
  type ParameterSchemaSpec,
  type ToolDefinition,
  type ToolExecution,
} from '@deepseek-ai/dsh-tools'
import { Failure, localized } from '../../text/failure.ts'

const SHOWN_ITEMS = 200

interface ReviewTool<Parameters extends ParameterSchemaSpec> {
  readonly name: string
  readonly description: string
  readonly parameters: Parameters
  /** It changes nothing, so it may run beside other calls. */
  readonly reads?: boolean
  execute(args: InferArgs<Parameters>, exec: ToolExecution): Promise<object>
}

/** Fields that dsh-review does not have. The model is shown them only when they say something. */
const OCCASIONAL = /^(moreOpen|waived|waivers|fixed|preExisting|dropped|unreviewed|needsHuman|notes)$/

const isEmpty = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0)

/** The model pays for every character, so it is spared those and the far end of long lists. */
export const renderResult = (result: object): string =>
  JSON.stringify(result, function (this: object, key, value: unknown) {
    if (this === result && OCCASIONAL.test(key) && isEmpty(value)) return undefined
    if (!Array.isArray(value) || value.length <= SHOWN_ITEMS) return value
    return [...value.slice(0, SHOWN_ITEMS), `and ${value.length - SHOWN_ITEMS} more`]
  })

export function reviewTool<const Parameters extends ParameterSchemaSpec>(
  ctx: Context,
  tool: ReviewTool<Parameters>,
): ToolDefinition {
  const { name, description, parameters, reads = false } = tool
  return defineTool({
    name,
    description,
    parameters,
    output: {
      schema: { type: 'json' },
      render: (_args, result) => [{ type: 'text', text: renderResult(result as object) }],
    },
    isConcurrencySafe: () => reads,
    async execute(args, exec) {
      try {
        refuseUnknown(name, args, Object.keys(parameters))
        return (await tool.execute(args, exec)) as JsonValue
      } catch (error) {
        throw localized(error, ctx.gitkeel.locale())
      }
    },
  })
}

/** A misspelt `base` would otherwise review, and pass, another change. */
function refuseUnknown(tool: string, args: object, known: readonly string[]): void {
  const unknown = Object.keys(args).find((key) => !known.includes(key))
  if (unknown === undefined) return
  throw new Failure({
    en: `${tool} has no argument "${unknown}". It takes: ${known.join(', ') || 'none'}.`,
    zh: `${tool} 没有参数“${unknown}”。可用参数：${known.join('、') || '无'}。`,
  })
}
