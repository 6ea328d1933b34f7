import {
  defineTool,
  type InferArgs,
  type JsonValue,
  type ParameterSchemaSpec,
  type ToolDefinition,
  type ToolExecution,
} from '@deepseek-ai/dsh-tools'

const SHOWN_ITEMS = 200

interface ReviewTool<Parameters extends ParameterSchemaSpec> {
  readonly name: string
  readonly description: string
  readonly parameters: Parameters
  /** It changes nothing, so it may run beside other calls. */
  readonly reads?: boolean
  execute(args: InferArgs<Parameters>, exec: ToolExecution): Promise<object>
}

/** The model pays for every character, so it is spared empty lists and the far end of long ones. */
export const renderResult = (result: unknown): string =>
  JSON.stringify(result, (_key, value: unknown) => {
    if (value === '') return undefined
    if (!Array.isArray(value)) return value
    if (value.length > SHOWN_ITEMS) return [...value.slice(0, SHOWN_ITEMS), `and ${value.length - SHOWN_ITEMS} more`]
    return value.length === 0 ? undefined : value
  })

export function reviewTool<const Parameters extends ParameterSchemaSpec>(tool: ReviewTool<Parameters>): ToolDefinition {
  const { name, description, parameters, reads = false } = tool
  return defineTool({
    name,
    description,
    parameters,
    output: { schema: { type: 'json' }, render: (_args, result) => [{ type: 'text', text: renderResult(result) }] },
    isConcurrencySafe: () => reads,
    async execute(args, exec) {
      // A misspelt `base` would otherwise review, and pass, another change.
      const unknown = Object.keys(args).find((key) => !Object.hasOwn(parameters, key))
      if (unknown) {
        throw new Error(`${name} has no argument "${unknown}". It takes: ${Object.keys(parameters).join(', ')}.`)
      }
      return (await tool.execute(args, exec)) as JsonValue
    },
  })
}
