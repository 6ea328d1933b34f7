// The four streaming APIs in which coding agents talk to a model, as far as a scripted model needs them.

export interface ToolCall {
  readonly tool: string
  readonly input: object
}

/** What the model says in one turn: a tool call, or closing words. */
export type Turn = (ToolCall & { readonly id?: string }) | { readonly text: string }

export interface ToolResult {
  readonly id: string
  readonly text: string
}

/** A message, an item or a part of one. Each API uses some of these fields. */
interface Part {
  readonly type?: string
  readonly role?: string
  readonly text?: string
  readonly content?: Content
  readonly output?: Content
  readonly error?: Content
  readonly tool_use_id?: string
  readonly call_id?: string
  readonly tool_call_id?: string
  readonly functionResponse?: { readonly id: string; readonly response: Part }
}

type Content = string | Part | Part[]

export interface RequestBody {
  readonly model: string
  readonly tools?: readonly object[]
  readonly messages: readonly Part[]
  readonly input: readonly Part[]
  readonly contents: readonly { readonly parts: Part[] }[]
}

interface Format {
  readonly path: RegExp
  /** Every tool result in the conversation so far. */
  results(body: RequestBody): ToolResult[]
  events(turn: Turn, id: string, model: string): (object | string)[]
}

function textOf(content?: Content): string {
  if (Array.isArray(content)) return content.map(textOf).join('\n')
  return typeof content === 'string' ? content : (content?.text ?? JSON.stringify(content))
}

const anthropic: Format = {
  path: /\/messages(\?|$)/,
  results: (body) =>
    body.messages
      .flatMap((message) => (Array.isArray(message.content) ? message.content : []))
      .filter((block) => block.type === 'tool_result')
      .map((block) => ({ id: block.tool_use_id!, text: textOf(block.content) })),
  events(turn, id, model) {
    const usage = { input_tokens: 1, output_tokens: 1 }
    const [content_block, delta, stop_reason] =
      'tool' in turn
        ? [
            { type: 'tool_use', id, name: turn.tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(turn.input) },
            'tool_use',
          ]
        : [{ type: 'text', text: '' }, { type: 'text_delta', text: turn.text }, 'end_turn']
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage }
    return [
      { type: 'message_start', message },
      { type: 'content_block_start', index: 0, content_block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason }, usage },
      { type: 'message_stop' },
    ]
  },
}

const openAiResponses: Format = {
  path: /\/responses$/,
  results: (body) =>
    body.input
      .filter((item) => item.type === 'function_call_output')
      .map((item) => ({ id: item.call_id!, text: textOf(item.output) })),
  events(turn, id) {
    const response = { id: `resp_${id}` }
    const item =
      'tool' in turn
        ? { type: 'function_call', call_id: id, name: turn.tool, arguments: JSON.stringify(turn.input) }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: turn.text }] }
    return [
      { type: 'response.created', response },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response },
    ]
  },
}

const openAiChat: Format = {
  path: /\/chat\/completions$/,
  results: (body) =>
    body.messages
      .filter((message) => message.role === 'tool')
      .map((message) => ({ id: message.tool_call_id!, text: textOf(message.content) })),
  events(turn, id, model) {
    const chunk = (choice: object) => ({
      id: `chat_${id}`,
      object: 'chat.completion.chunk',
      created: 1,
      model,
      choices: [{ index: 0, delta: {}, finish_reason: null, ...choice }],
    })
    const call = 'tool' in turn && { name: turn.tool, arguments: JSON.stringify(turn.input) }
    const said =
      'text' in turn ? { content: turn.text } : { tool_calls: [{ index: 0, id, type: 'function', function: call }] }
    return [
      chunk({ delta: { role: 'assistant', ...said } }),
      chunk({ finish_reason: call ? 'tool_calls' : 'stop' }),
      '[DONE]',
    ]
  },
}

const gemini: Format = {
  path: /:streamGenerateContent/,
  results: (body) =>
    body.contents
      .flatMap((content) => content.parts)
      .flatMap((part) => part.functionResponse ?? [])
      .map(({ id, response }) => ({ id, text: textOf(response.output ?? response.error) })),
  events(turn, id) {
    const part = 'tool' in turn ? { functionCall: { id, name: turn.tool, args: turn.input } } : { text: turn.text }
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }]
  },
}

export const FORMATS = [anthropic, openAiResponses, openAiChat, gemini]
