// Under the `ptc` preset every tool is called from a `run_code` program, which the host ends after two minutes.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'

/**
 * Returns a function that gives a call a signal which aborts when the turn is stopped, but not at its program's
 * deadline. The host waits for a program's calls to end before it returns the program's result.
 */
export function followPrograms(ctx: Context): (exec: ToolExecution) => AbortSignal {
  const running = new WeakMap<Agent, Pick<ToolExecution, 'token' | 'signal'>>()
  ctx.on('tools/execute', (exec, next) => {
    const { name, agent, token, signal } = exec
    if (name === 'run_code' && agent) running.set(agent, { token, signal })
    return next()
  })
  return ({ agent, parent, signal }) => {
    const program = agent && running.get(agent)
    return program && program.token === parent ? program.signal : signal
  }
}
