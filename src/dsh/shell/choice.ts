// Shows each agent one shell: Git Bash where it can run, PowerShell everywhere else.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { describeDenials } from '../../git-bash/check.ts'
import { describeDetection, type Detection } from '../../git-bash/detect.ts'
import type { Message } from '../../text/message.ts'
import { amendPrompts, type Assembly } from '../adapter/prompt.ts'
import type { Gitkeel } from '../service.ts'
import { checkOnce } from './process.ts'
import * as words from './wording.ts'

const FULL_ACCESS = 'danger-full-access'

interface Standing {
  readonly sandboxed: boolean
  /** Why Git Bash cannot serve this agent, if it cannot. */
  readonly obstacle?: Message
}

export function standingOf(agent: Agent | undefined, gitkeel: Gitkeel, detection: Detection): Standing {
  const sandboxed = gitkeel.sandbox(agent).mode !== FULL_ACCESS
  if (!detection.found) return { sandboxed, obstacle: describeDetection(detection) }
  // MSYS cannot start under the sandbox's restricted token, so each call there needs leave to run outside it.
  return sandboxed && !gitkeel.canApprove(agent) ? { sandboxed, obstacle: words.confinedForGood } : { sandboxed }
}

export function chooseShells(ctx: Context, detect: () => Detection): void {
  const { gitkeel, tools } = ctx

  /** A preset may bring a `bash` of its own, and a subagent may be denied ours. */
  function seesOurs(agent: Agent | undefined): boolean {
    const visible = tools.get('bash', agent)
    return visible !== undefined && visible === tools.get('bash')
  }

  function refusalOf({ name, agent, arguments: args }: ToolExecution): string | undefined {
    if (name !== 'bash' && name !== 'pwsh') return undefined
    const { sandboxed, obstacle } = standingOf(agent, gitkeel, detect())
    if (name === 'pwsh') return obstacle ? undefined : words.useBash[gitkeel.locale()]
    if (obstacle) return (tools.get('pwsh', agent) ? words.usePwsh(obstacle) : obstacle)[gitkeel.locale()]

    // The host has not validated these yet.
    const { command, sandbox_permissions: asked } = Object(args) as Record<string, unknown>
    if (typeof command !== 'string') return undefined
    const check = checkOnce(command)
    if (check.denials.length > 0) return describeDenials(check, gitkeel.locale())
    return sandboxed && asked !== FULL_ACCESS ? words.escalationHint[gitkeel.locale()] : undefined
  }

  // A guard would come after approval, and the user would be asked about a call that cannot run.
  ctx.on('tools/pre-execute', async (exec, next) => {
    const reason = refusalOf(exec)
    return reason !== undefined && seesOurs(exec.agent) ? { kind: 'deny', reason } : next()
  })

  ctx.on('gitkeel/shell-tool', (agent) => {
    if (!seesOurs(agent)) return undefined
    const { sandboxed, obstacle } = standingOf(agent, gitkeel, detect())
    if (obstacle) return { name: 'pwsh' }
    const leave = { sandbox_permissions: FULL_ACCESS, justification: words.needsLeave[gitkeel.locale()] }
    return { name: 'bash', arguments: sandboxed ? leave : {} }
  })

  amendPrompts(ctx, (assembly, { agent }) => {
    if (!seesOurs(agent)) return assembly
    const { sandboxed, obstacle } = standingOf(agent, gitkeel, detect())
    return obstacle
      ? without('bash', withCorrection(assembly, words.ONLY_PWSH))
      : without('pwsh', withBashAs(words.bashDescription(sandboxed), assembly))
  })
}

function withBashAs(description: string, assembly: Assembly): Assembly {
  const tools = assembly.tools?.map((tool) => (tool.name === 'bash' ? { ...tool, description } : tool))
  return withCorrection({ ...assembly, tools }, `${words.ONLY_BASH} ${description}`)
}

/** Under `ptc`, and wherever the assembly has no tools, the host lists both shells. We can only add a correction. */
function withCorrection(assembly: Assembly, text: string): Assembly {
  if (assembly.tools && !assembly.tools.some(({ name }) => name === 'run_code')) return assembly
  return { ...assembly, sections: [...assembly.sections, { name: 'gitkeel:shell', text }] }
}

function without(tool: string, assembly: Assembly): Assembly {
  return {
    ...assembly,
    tools: assembly.tools?.filter(({ name }) => name !== tool),
    sections: assembly.sections.filter(({ name }) => name !== `tool:${tool}`),
  }
}
