import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, ToolExecution } from '@deepseek-ai/dsh-tools'
import type { ZodObject } from 'zod'
import { localized } from '../text/failure.ts'
import { callTool, parametersOf, type Tool } from '../tools/tool.ts'

export interface ToolAdapter<ToolContext, Result> {
  contextOf(exec: ToolExecution): ToolContext
  /** The text that the model gets. A program that calls the tool gets the result itself. */
  render(result: Result): string
}

/** Offers a host-free tool to DSH. */
export function toolDefinition<ToolContext, Result extends object>(
  ctx: Context,
  tool: Tool<ToolContext, ZodObject, Result>,
  { contextOf, render }: ToolAdapter<ToolContext, Result>,
): ToolDefinition {
  return {
    name: tool.name,
    description: tool.description,
    parameters: parametersOf(tool),
    output: {
      schema: { type: 'object' },
      render: (_args, result) => [{ type: 'text', text: render(result as Result) }],
    },
    isConcurrencySafe: () => tool.readOnly,
    async execute(args, exec) {
      const locale = ctx.gitkeel.locale()
      try {
        // The host refuses a result that is not plain JSON, such as one with an undefined field.
        return JSON.parse(JSON.stringify(await callTool(tool, args, contextOf(exec), locale)))
      } catch (error) {
        throw localized(error, locale)
      }
    },
  }
}
