import { DRIVERS, type Driver } from './drivers.ts'
import type { ToolCall, Turn } from './model-formats.ts'
import type { ModelRequest } from './model.ts'
import type { RunOptions, Sandbox } from './sandbox.ts'

export interface SessionOptions extends Pick<RunOptions, 'cwd' | 'env' | 'path'> {
  /** In place of the flags that switch the agent's own prompts off. */
  readonly flags?: readonly string[]
}

export type Session = Awaited<ReturnType<typeof startSession>>

/** Starts the sandbox's agent with no screen. The caller plays the model, one tool call at a time. */
export async function startSession(sandbox: Sandbox, { flags, ...options }: SessionOptions = {}) {
  const driver: Driver = DRIVERS[sandbox.agent]
  let [request, turn] = [Promise.withResolvers<ModelRequest>(), Promise.withResolvers<Turn>()]
  let [calls, hasEnded] = [0, false]

  function model(received: ModelRequest): Turn | Promise<Turn> {
    if (hasEnded || !received.offersTools) return { text: 'Done.' }
    request.resolve(received)
    return turn.promise
  }
  const exit = sandbox.run(sandbox.agent, [...driver.headless, ...(flags ?? driver.unguarded)], { ...options, model })

  async function nextRequest(): Promise<ModelRequest> {
    const next = await Promise.race([request.promise, exit])
    if ('all' in next) throw new Error(`${sandbox.agent} exited with ${next.exitCode}:\n${next.all}`)
    return next
  }

  /** Returns what the model gets back. */
  async function call(toolCall: ToolCall): Promise<string> {
    const [id, answered] = [`call${++calls}x`, turn]
    ;[request, turn] = [Promise.withResolvers(), Promise.withResolvers()]
    answered.resolve({ ...toolCall, id })
    // Gemini CLI puts the tool's name before an id.
    return (await nextRequest()).results.find((result) => result.id.includes(id))!.text
  }

  await nextRequest()
  return {
    call,
    shell: (command: string) => call(driver.shell(command)),
    /** The whole of the agent's latest request, as JSON. */
    conversation: async () => JSON.stringify((await nextRequest()).body),
    /** Has the model say its last words, and waits for the agent to exit. */
    end() {
      hasEnded = true
      turn.resolve({ text: 'Done.' })
      return exit
    },
  }
}
