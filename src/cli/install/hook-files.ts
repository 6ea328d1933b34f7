import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { findExecutable } from '../../repo/executable.ts'
import { replaceFile } from '../../repo/replace-file.ts'
import { Failure } from '../../text/failure.ts'
import type { HookScope } from '../agents/agent.ts'
import { AGENT_NAMES, type AgentName, AGENTS } from '../agents/index.ts'
import { removeCache } from '../code-cache.ts'
import { hasPosixShell, hookCommand } from './agent-command.ts'
import { moduleSource, withModule, withoutModule } from './agent-module.ts'
import { withHook, withoutHook } from './agent-settings.ts'
import { gitFiles } from './git-file.ts'
import type { HookText, HookFile, InstallTarget } from './hook-file.ts'
import { COMMIT_WHERE_ADOPTED, ONLY_ON_THIS_MACHINE, projectCopyOf, projectRoot, thisCopyOf } from './launcher.ts'

export const hookFilesOf = (target: InstallTarget, scope: HookScope): HookFile[] =>
  target === 'git' ? gitFiles(scope) : [agentFile(target, scope)]

function agentFile(name: AgentName, scope: HookScope): HookFile {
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

/** Throws for anything that could not be written back unharmed: bytes that are not UTF-8, or a link to nowhere. */
export function readHookFile({ path }: HookFile): HookText {
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined
  return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path))
}

export function writeHookFile({ path, mode }: HookFile, content: HookText): void {
  // Replacing a file needs only its folder to be writable, but a read-only file is meant to stay as it is.
  if (existsSync(path)) accessSync(path, constants.W_OK)
  // A link leads into the user's dotfiles, where removing it would leave the hook behind.
  if (content === undefined && !lstatSync(path).isSymbolicLink()) return rmSync(path)
  mkdirSync(dirname(path), { recursive: true })
  replaceFile(path, content ?? '', mode)
}

/** An agent that lives in an editor is not on PATH, but has left its folder of settings. */
export const isOnMachine = (name: AgentName): boolean =>
  findExecutable(name, process.env) !== undefined || existsSync(AGENTS[name].userFolder(process))

export function agentsOnMachine(): AgentName[] {
  const found = AGENT_NAMES.filter(isOnMachine)
  if (found.length > 0) return found
  const names = AGENT_NAMES.join(', ')
  throw new Failure({
    en: `No agent was found on this machine. Name one: ${names}; or git.`,
    zh: `本机未找到智能体。请指定其一：${names}，或 git。`,
  })
}
