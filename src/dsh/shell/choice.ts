// Shows each agent one shell: Git Bash where it can run, PowerShell everywhere else.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { PromptAssembly } from '@deepseek-ai/dsh-system-prompt'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { checkForGitBash, describeDenials } from '../../executor/check.ts'
import { describeDetection, type Detection } from '../../executor/detect.ts'
import type { Message } from '../../text/message.ts'
import type { Gitkeel } from '../service.ts'
import { bashDescription, confinedForGood, escalationHint, useBash, usePwsh } from './wording.ts'

const FULL_ACCESS = 'danger-full-access'

const isSandboxed = (agent: Agent | undefined, gitkeel: Gitkeel): boolean => gitkeel.sandbox(agent).mode !== FULL_ACCESS

/** Why Git Bash cannot serve this agent, if it cannot. MSYS does not start under the sandbox's restricted token. */
export function obstacleFor(agent: Agent | undefined, gitkeel: Gitkeel, detection: Detection): Message | undefined {
  if (!detection.found) return describeDetection(detection)
  return isSandboxed(agent, gitkeel) && !gitkeel.canApprove(agent) ? confinedForGood : undefined
}

export function chooseShells(ctx: Context, detect: () => Detection): void {
  const { gitkeel, tools } = ctx

  /** A preset may bring a `bash` of its own, and a subagent may be denied ours. */
  function seesOurs(agent: Agent | undefined): boolean {
    const visible = tools.get('bash', agent)
    return visible !== undefined && visible === tools.get('bash')
  }

  function refusalOf({ name, agent, arguments: args }: ToolExecution): string | undefined {
    if ((name !== 'bash' && name !== 'pwsh') || !seesOurs(agent)) return undefined
    const obstacle = obstacleFor(agent, gitkeel, detect())
    if (name === 'pwsh') return obstacle ? undefined : useBash[gitkeel.locale()]
    if (obstacle) return (tools.get('pwsh', agent) ? usePwsh(obstacle) : obstacle)[gitkeel.locale()]

    // The host has not validated these yet.
    const { command, sandbox_permissions: asked } = Object(args) as Record<string, unknown>
    if (typeof command !== 'string') return undefined
    const check = checkForGitBash(command)
    if (check.denials.length > 0) return describeDenials(check, gitkeel.locale())
    return asked !== FULL_ACCESS && isSandboxed(agent, gitkeel) ? escalationHint[gitkeel.locale()] : undefined
  }

  // A guard would come after approval, and the user would be asked about a call that cannot run.
  ctx.on('tools/pre-execute', async (exec, next) => {
    const reason = refusalOf(exec)
    return reason === undefined ? next() : { kind: 'deny', reason }
  })

  ctx.on('system-prompt/assemble', async (_, { agent }, next) => {
    const assembly = await next()
    if (!seesOurs(agent)) return assembly
    if (obstacleFor(agent, gitkeel, detect())) return without('bash', assembly)
    const description = bashDescription(isSandboxed(agent, gitkeel))
    const reworded = assembly.tools.map((tool) => (tool.name === 'bash' ? { ...tool, description } : tool))
    return without('pwsh', { ...assembly, tools: reworded })
  })
}

function without(tool: string, assembly: PromptAssembly): PromptAssembly {
  return {
    ...assembly,
    tools: assembly.tools.filter(({ name }) => name !== tool),
    sections: assembly.sections.filter(({ name }) => name !== `tool:${tool}`),
  }
}
