// Tells an agent things in the result of a tool call: warnings, faults in the settings, and what a program missed.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { PostToolDecision, ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import type { Message } from '../text/message.ts'

const MAX_PROBLEMS = 5

const TELL_THE_USER: Message = {
  en: 'Tell the user. The other settings apply.',
  zh: '请告知用户。其余设置仍然生效。',
}

function withNotes(exec: ToolExecution, result: ToolExecutionResult, others: PostToolDecision, notes: string) {
  const content = (others.kind === 'accept' && others.content) || result.content
  const [first, ...rest] = content
  // The host reads a command's exit code off the end of its one block. Any other result may be read from its start.
  const leads = (exec.name === 'bash' || exec.name === 'pwsh') && !result.isError && first?.type === 'text'
  const blocks = leads
    ? [{ ...first, text: `${notes}\n${first.text}` }, ...rest]
    : [...content, { type: 'text', text: `\n${notes}` } as const]
  return { ...others, content: blocks } as PostToolDecision
}

/** Returns the function that adds a note. */
export function deliverNotes(ctx: Context): (agent: Agent | undefined, note: string) => void {
  const waiting = new WeakMap<Agent, Set<string>>()
  const problemsTold = new WeakMap<Agent, string>()

  function add(agent: Agent | undefined, note: string): void {
    if (agent) waiting.set(agent, (waiting.get(agent) ?? new Set()).add(note))
  }

  /** Once for each agent that has a user to tell, and again when they change. */
  function addProblems({ gitkeel }: Context, agent: Agent): void {
    const problems = agent.session.header.origin === 'subagent' ? [] : gitkeel.problems().slice(0, MAX_PROBLEMS)
    const text = problems.map((problem) => problem[gitkeel.locale()]).join(' ')
    if (text !== '' && text !== problemsTold.get(agent)) add(agent, `${text} ${TELL_THE_USER[gitkeel.locale()]}`)
    problemsTold.set(agent, text)
  }

  ctx.inject(['gitkeel'], (child) => {
    child.on('tools/post-execute', async (exec, result, next) => {
      const others = await next()
      const { agent, parent } = exec
      // The model never sees the result of a nested call, as inside `run_code`, so notes wait for the outer one.
      if (!agent || parent !== undefined || others.kind !== 'accept' || others.value !== undefined) return others
      addProblems(child, agent)
      const notes = waiting.get(agent)
      if (!notes) return others
      waiting.delete(agent)
      return withNotes(exec, result, others, Array.from(notes, (note) => `gitkeel: ${note}`).join('\n'))
    })
  })
  return add
}
