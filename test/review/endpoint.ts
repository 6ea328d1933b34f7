// The scripted reviewer behind OpenAI's chat completions, on loopback.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { replyTo, taskOf } from './reviewer.ts'

export const toolCall = (name, args) => ({
  role: 'assistant',
  content: null,
  reasoning_content: 'Thinking.',
  tool_calls: [{ id: `call_${name}`, type: 'function', function: { name, arguments: args } }],
})

/** `script` may return a message, or `{ status, error }`, in place of the honest reply. */
export async function startEndpoint() {
  const endpoint = { url: '', requests: [], twists: {}, script: undefined }
  const server = createServer(async (request, response) => {
    const body = await json(request)
    const { messages } = body as { messages: { role: string; content: string }[] }
    endpoint.requests.push({ path: request.url, headers: request.headers, body })
    const task = taskOf(messages[1].content)
    const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => content)
    const message =
      (await endpoint.script?.(task, results)) ??
      toolCall('structured_output', JSON.stringify(await replyTo(task, endpoint.twists)))
    const usage = { prompt_tokens: 1000, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 800 } }
    response
      .writeHead(message.status ?? 200, { 'content-type': 'application/json', 'retry-after-ms': '1' })
      .end(JSON.stringify(message.error ? { error: { message: message.error } } : { choices: [{ message }], usage }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  endpoint.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  return endpoint
}
