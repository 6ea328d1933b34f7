import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { findExecutable } from '../../repo/executable.ts'
import { replaceFile } from '../../repo/replace-file.ts'
import { Failure } from '../../text/failure.ts'
import type { HookScope } from '../agents/agent.ts'
import { AGENT_NAMES, type AgentName, AGENTS } from '../agents/index.ts'
import { agentFile } from './agent-file.ts'
import { gitFiles } from './git-file.ts'
import type { HookText, HookFile, InstallTarget } from './hook-file.ts'

export const hookFilesOf = (target: InstallTarget, scope: HookScope): HookFile[] =>
  target === 'git' ? gitFiles(scope) : [agentFile(target, scope)]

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
