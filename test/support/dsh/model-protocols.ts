// The two streaming protocols in which the hosts speak to a model.
import type { ModelRequest, Reply } from '../model.ts'

interface Protocol<Body> {
  readonly path: string
  read(body: Body): ModelRequest
  stream(reply: Reply, id: string): string
}

/** DSH 0.1 */
export const chatCompletions: Protocol<ModelRequest> = {
  path: '/chat/completions',
  read: (body) => body,
  stream(reply, id) {
    const call = 'tool' in reply && { name: reply.tool, arguments: JSON.stringify(reply.args) }
    const choice =
      'text' in reply
        ? { delta: { content: reply.text }, finish_reason: 'stop' }
        : { delta: { tool_calls: [{ index: 0, id, type: 'function', function: call }] }, finish_reason: 'tool_calls' }
    return `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`
  },
}

type Content = string | readonly { readonly type: string; readonly text?: string; readonly content?: Content }[]

interface MessagesRequest {
  readonly system?: Content
  readonly messages: readonly { readonly role: string; readonly content: Content }[]
  readonly tools?: readonly { readonly name: string; readonly description: string }[]
}

const blocksOf = (content: Content = []) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content)

const textOf = (content?: Content): string =>
  blocksOf(content)
    .map((block) => block.text ?? textOf(block.content))
    .join('')

/** DSH 0.2 */
export const messages: Protocol<MessagesRequest> = {
  path: '/messages',
  read: (body) => ({
    messages: [
      { role: 'system', content: textOf(body.system) },
      ...body.messages.flatMap(({ role, content }) =>
        blocksOf(content).map((block) => ({
          role: block.type === 'tool_result' ? 'tool' : role,
          content: textOf([block]),
        })),
      ),
    ],
    tools: body.tools?.map((tool) => ({ function: tool })),
  }),
  stream(reply, id) {
    const usage = { input_tokens: 1, output_tokens: 1 }
    const [block, delta, reason] =
      'text' in reply
        ? [{ type: 'text', text: '' }, { type: 'text_delta', text: reply.text }, 'end_turn']
        : [
            { type: 'tool_use', id, name: reply.tool, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(reply.args) },
            'tool_use',
          ]
    return Object.entries({
      message_start: { message: { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage } },
      content_block_start: { index: 0, content_block: block },
      content_block_delta: { index: 0, delta },
      content_block_stop: { index: 0 },
      message_delta: { delta: { stop_reason: reason }, usage },
      message_stop: {},
    })
      .map(([type, fields]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`)
      .join('')
  },
}
