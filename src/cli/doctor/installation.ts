import { stripComments } from 'jsonc-parser'
import type * as Toml from 'smol-toml'
import { readJson } from '../../config/documents.ts'
import { onDemand } from '../../config/on-demand.ts'
import { readText } from '../../repo/files.ts'
import { Failure, messageOf } from '../../text/failure.ts'
import { withoutByteOrderMark } from '../../text/line-ends.ts'
import type { Message } from '../../text/message.ts'
import type { Agent, SettingsFile } from '../agents/agent.ts'
import { AGENTS } from '../agents/index.ts'
import { installedHooks } from '../install/agent-settings.ts'
import type { HookFile } from '../install/hook-file.ts'
import { projectRoot } from '../install/launcher.ts'
import { shortPath } from '../short-path.ts'

/** Why an agent would skip the hook in `text`, by its settings at every level, in the present project. */
export function whySkipped({ target, scope, path }: HookFile, text: string): Message[] {
  if (target === 'git') return []
  const agent = AGENTS[target]
  const { env, platform } = process
  const [hook] = agent.hook.kind === 'command' ? installedHooks(text, agent.hook) : []
  const places = { path, userFolder: agent.userFolder(process), project: projectRoot() }
  try {
    const reasons = agent.whyOff({ env, platform, scope, ...places, hook, read })
    return [whyUnreadable(agent, text), ...reasons].filter((reason) => !!reason)
  } catch (error) {
    return [messageOf(error)]
  }
}

/** Editors and `install` accept more than JSON, but most agents drop such a file without a word. */
function whyUnreadable({ hook, title }: Agent, text: string): Message | undefined {
  if (hook.kind === 'module') return undefined
  const unmarked = hook.tolerates.includes('byte-order mark') ? withoutByteOrderMark(text) : text
  try {
    JSON.parse(hook.tolerates.includes('comments') ? stripComments(unmarked) : unmarked)
    return undefined
  } catch {
    return {
      en: `${title} cannot read this file: make it plain JSON, with no comment, trailing comma or byte-order mark`,
      zh: `${title} 无法读取此文件：请改为纯 JSON，去掉注释、多余的逗号和字节顺序标记`,
    }
  }
}

function read(path: string): SettingsFile {
  const text = readText(path) ?? ''
  const value = path.endsWith('.toml') ? readToml(text, path) : readJson(text).value
  const get = (...keys: string[]) => keys.reduce((inner, key) => (Object(inner) as Record<string, unknown>)[key], value)
  return { path, get }
}

function readToml(text: string, path: string): unknown {
  try {
    return (onDemand('smol-toml') as typeof Toml).parse(text, { integersAsBigInt: 'asNeeded' })
  } catch (error) {
    // The parser's own message quotes the file, which may hold keys.
    const { line } = error as Toml.TomlError
    throw new Failure({
      en: `${shortPath(path)} is not valid TOML (line ${line})`,
      zh: `${shortPath(path)} 不是有效的 TOML（第 ${line} 行）`,
    })
  }
}
