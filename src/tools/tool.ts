// A tool for a model, with no host in it. DSH and the command line only adapt these.
import { z } from 'zod'
import { Failure } from '../text/failure.ts'
import type { Locale, Message } from '../text/message.ts'

export interface Tool<Context, Input extends z.ZodObject = z.ZodObject, Result = unknown> {
  readonly name: string
  /** Every request to the model repeats it, so it is short. */
  readonly description: string
  /** Should be strict: a misspelt argument that is ignored makes the call mean something else. */
  readonly input: Input
  /** The arguments that each request names. The model learns of the others from `help: true`, or from a wrong call. */
  readonly listed?: readonly string[]
  /** It changes nothing, so it may run beside other calls. */
  readonly readOnly: boolean
  /** The error for arguments that do not fit, where a plain `Failure` will not do. */
  readonly wrongCall?: (text: Message) => Failure
  run(input: z.output<Input>, context: Context): Promise<Result>
}

/** Returns a function that infers each tool's input and result, for tools that share a context. */
export const toolsWith =
  <Context>() =>
  <Input extends z.ZodObject, Result>(tool: Tool<Context, Input, Result>) =>
    tool

type JsonSchema = z.core.JSONSchema.JSONSchema

const MAX_PROBLEMS = 10

/** DSH refuses a schema with any keyword but these. The zod schema enforces the rest. */
const PORTABLE_KEYWORDS = new Set(['type', 'properties', 'required', 'items', 'enum', 'description'])

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...plain } = z.toJSONSchema(schema, {
    io: 'input',
    override({ jsonSchema }) {
      for (const keyword of Object.keys(jsonSchema)) if (!PORTABLE_KEYWORDS.has(keyword)) delete jsonSchema[keyword]
    },
  })
  return structuredClone(plain)
}

/** The parameters as each request declares them. With `listed`, only the names and types of those. */
export function parametersOf({ input, listed }: Pick<Tool<never>, 'input' | 'listed'>): JsonSchema {
  const whole = jsonSchemaOf(input)
  if (!listed) return whole
  const properties = listed.map((name) => {
    const { type, items } = whole.properties![name] as JsonSchema
    return [name, { type, ...(items && { items }) }]
  })
  return { type: 'object', ...(listed.length > 0 && { properties: Object.fromEntries(properties) }) }
}

/** Every argument on one line, as in `name: string, mode?: quick|deep (how closely to look)`. */
export function signatureOf({ name: tool, input }: Pick<Tool<never>, 'name' | 'input'>): string {
  const { properties = {}, required = [] } = jsonSchemaOf(input)
  const parts = Object.entries(properties as Record<string, JsonSchema>).map(([name, schema]) => {
    const type = schema.enum?.join('|') ?? schema.type ?? 'JSON'
    return `${name}${required.includes(name) ? '' : '?'}: ${type}${schema.description ? ` (${schema.description})` : ''}`
  })
  return `${tool} {${parts.join(', ')}}`
}

/** Runs a tool on arguments that nobody has checked. */
export async function callTool<Context, Result>(
  tool: Tool<Context, z.ZodObject, Result>,
  args: unknown,
  context: Context,
  locale: Locale,
): Promise<Result> {
  const { localeError } = locale === 'zh' ? z.locales.zhCN() : z.locales.en()
  const { help, ...given } = Object(args)
  const { data, error } = tool.input.safeParse(given, { error: localeError })
  if (data && !help) return tool.run(data, context)

  const problems = help ? [] : error!.issues.slice(0, MAX_PROBLEMS)
  const lines = problems.map(({ path, message }) => `${path.length > 0 ? `${path.join('.')}: ` : ''}${message}\n`)
  const signature = signatureOf(tool)
  const text = { en: `${lines.join('')}Usage: ${signature}`, zh: `${lines.join('')}用法：${signature}` }
  throw problems.length > 0 && tool.wrongCall ? tool.wrongCall(text) : new Failure(text)
}
