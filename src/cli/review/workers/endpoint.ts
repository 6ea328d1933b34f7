// Workers as conversations with any endpoint that speaks OpenAI's chat completions.
import type { APIError, OpenAI } from 'openai'
import { providerFailure, WorkersUnavailable, type WorkerAssignment } from '../../../review/session.ts'
import { MASK } from '../../../secrets/scan.ts'
import { Failure, messageOf } from '../../../text/failure.ts'
import { callTool, parametersOf } from '../../../tools/tool.ts'
import { say } from '../../output.ts'
import type { Workers } from './index.ts'

const ANSWER_TOOL = 'structured_output'
const MAX_TURNS = 30
const MAX_RETRIES = 3
const MAX_ERROR_LENGTH = 1000

const LAST_TURN = 'You have no more turns for reading. Reply now with what you have.'

export interface Endpoint {
  readonly baseUrl: string
  readonly model: string
  /** A local server may need none. */
  readonly key: string | undefined
}

type Completion = OpenAI.ChatCompletion

export function endpointWorkers(endpoint: Endpoint): Workers {
  const tokens = { prompt: 0, cached: 0, reply: 0 }
  let client: Promise<OpenAI> | undefined

  async function ask(assignment: WorkerAssignment, signal: AbortSignal): Promise<string> {
    const { persona, prompt, tools, onResponse } = assignment
    const { completions } = (await (client ??= connect(endpoint))).chat
    const messages: OpenAI.ChatCompletionMessageParam[] = [
      { role: 'system', content: persona },
      { role: 'user', content: prompt },
    ]
    const request = { model: endpoint.model, messages, tools: declarationsOf(assignment) }
    for (let turn = 1; turn <= MAX_TURNS; turn++) {
      if (turn === MAX_TURNS) messages.push({ role: 'user', content: LAST_TURN })
      // The client never removes its listener from a signal, so each request gets its own.
      const completion = await completions.create(request, { signal: AbortSignal.any([signal]) }).catch((error) => {
        throw failureOf(error, endpoint)
      })
      onResponse()
      const message = replyIn(completion)
      tokens.prompt += completion.usage?.prompt_tokens ?? 0
      tokens.cached += completion.usage?.prompt_tokens_details?.cached_tokens ?? 0
      tokens.reply += completion.usage?.completion_tokens ?? 0

      const calls = message.tool_calls?.filter((call) => 'function' in call) ?? []
      const answer = calls.find((call) => call.function.name === ANSWER_TOOL)
      if (answer || calls.length === 0) return answer?.function.arguments ?? message.content ?? ''
      // It goes back whole, since DeepSeek and Gemini refuse a turn that has lost its reasoning.
      messages.push(message)
      for (const { id, function: call } of calls) {
        messages.push({ role: 'tool', tool_call_id: id, content: await use(tools, call.name, call.arguments) })
      }
    }
    throw new Failure({ en: `It gave no reply in ${MAX_TURNS} turns.`, zh: `${MAX_TURNS} 轮对话后仍未给出回复。` })
  }

  function close(): void {
    const [prompt, cached, reply] = Object.values(tokens).map((count) => count.toLocaleString('en'))
    const usage = {
      en: `Tokens: ${prompt} in (${cached} of them cached), ${reply} out.`,
      zh: `token 用量：输入 ${prompt}（其中缓存命中 ${cached}），输出 ${reply}。`,
    }
    if (tokens.prompt > 0) console.error(say(usage))
  }
  return { name: endpoint.model, ask, close }
}

async function connect({ baseUrl, key }: Endpoint): Promise<OpenAI> {
  const { OpenAI } = await import('openai')
  // The client would send what these hold, which is meant for OpenAI, to any endpoint.
  for (const name of Object.keys(process.env)) if (name.startsWith('OPENAI_')) delete process.env[name]
  return new OpenAI({ baseURL: baseUrl, apiKey: key ?? 'none', maxRetries: MAX_RETRIES })
}

function declarationsOf({ tools, schema }: WorkerAssignment): OpenAI.ChatCompletionTool[] {
  return [
    ...tools.map((tool) => ({ name: tool.name, description: tool.description, parameters: parametersOf(tool) })),
    { name: ANSWER_TOOL, description: 'Give your reply, once your work is done.', parameters: { ...schema } },
  ].map((declaration) => ({ type: 'function', function: declaration }))
}

/** A wrong call is the model's to correct, so it gets the error as the result. */
async function use(tools: WorkerAssignment['tools'], name: string, args: string): Promise<string> {
  const tool = tools.find((candidate) => candidate.name === name)
  if (!tool) return `Error: There is no tool "${name}".`
  try {
    return (await callTool(tool, JSON.parse(args), undefined, 'en')).text
  } catch (error) {
    return `Error: ${messageOf(error).en}`
  }
}

/** A gateway may answer 200 with an error, and a wrong URL with a web page. */
function replyIn(completion: Completion): OpenAI.ChatCompletionMessage {
  const message = completion.choices?.[0]?.message
  if (message) return message
  throw providerFailure(JSON.stringify(completion).slice(0, MAX_ERROR_LENGTH), undefined)
}

function failureOf(error: APIError, { baseUrl, key }: Endpoint): Failure {
  let cause: Error = error
  while (cause.cause instanceof Error) cause = cause.cause
  const words = (key ? cause.message.replaceAll(key, MASK) : cause.message).slice(0, MAX_ERROR_LENGTH)
  if (cause === error) {
    const hint = error.status === 401 && !key ? ' (GITKEEL_API_KEY is not set)' : ''
    return providerFailure(words + hint, error.status)
  }
  const { origin } = new URL(baseUrl)
  return new WorkersUnavailable({ en: `Cannot reach ${origin}: ${words}`, zh: `无法连接 ${origin}：${words}` })
}
