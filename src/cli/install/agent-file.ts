import { join } from 'node:path'
import type { HookScope } from '../agents/agent.ts'
import { AGENTS, type AgentName } from '../agents/index.ts'
import { removeCache } from '../code-cache.ts'
import { hasPosixShell, hookCommand } from './agent-command.ts'
import { moduleSource, withModule, withoutModule } from './agent-module.ts'
import { withHook, withoutHook } from './agent-settings.ts'
import type { HookFile } from './hook-file.ts'
import { COMMIT_WHERE_ADOPTED, ONLY_ON_THIS_MACHINE, projectCopyOf, projectRoot, thisCopyOf } from './launcher.ts'

export function agentFile(name: AgentName, scope: HookScope): HookFile {
  const { hook, files, userFolder, tools } = AGENTS[name]
  const entry = hook.kind === 'module' ? 'module' : 'hook'
  const canSearch = scope === 'project' && (hook.kind === 'module' || hasPosixShell(hook))
  const projectCopy = canSearch ? projectCopyOf(entry, projectRoot()) : undefined
  const copy = () => projectCopy ?? thisCopyOf(entry)

  const notes = projectCopy ? [] : [scope === 'project' ? ONLY_ON_THIS_MACHINE : COMMIT_WHERE_ADOPTED]
  const file = {
    target: name,
    scope,
    path: join(scope === 'project' ? projectRoot() : userFolder(process), files[scope]),
    register: (installed: boolean) => (installed ? undefined : removeCache()),
    notes,
  }
  if (hook.kind === 'module') {
    const source = () => moduleSource(name, hook, scope, copy())
    return { ...file, withHook: (content) => withModule(content, source()), withoutHook: withoutModule }
  }
  return {
    ...file,
    withHook: (content) => withHook(content, hook, Object.keys(tools), hookCommand(name, hook, scope, copy())),
    withoutHook: (text) => withoutHook(text, hook),
  }
}
