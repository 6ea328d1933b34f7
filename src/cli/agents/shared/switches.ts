// What the descriptors need in order to say why an agent would skip a hook.
import { followLinks } from '../../../repo/files.ts'
import { pathInside } from '../../../repo/system.ts'
import type { Message } from '../../../text/message.ts'
import { shortPath } from '../../short-path.ts'
import type { SettingsFile } from '../agent.ts'

/** Of `files`, weakest first, the one whose value of a dotted key counts. */
export function decidingSetting(files: readonly SettingsFile[], key: string): { value?: unknown; path?: string } {
  const found = files.map((file) => ({ value: file.get(...key.split('.')), path: file.path }))
  return found.findLast(({ value }) => value !== undefined) ?? {}
}

export const offBySetting = (key: string, path: string): Message => ({
  en: `the setting ${key} in ${shortPath(path)} switches it off`,
  zh: `${shortPath(path)} 中的设置 ${key} 关闭了它`,
})

/** Says so when the value of `key` that counts is `offValue`. */
export function offWhen(files: readonly SettingsFile[], key: string, offValue: boolean): Message | false {
  const { value, path } = decidingSetting(files, key)
  return value === offValue && offBySetting(key, path!)
}

export function offByVariable(env: NodeJS.ProcessEnv, ...names: string[]): Message | undefined {
  const name = names.find((candidate) => /^(1|true|yes|on)$/i.test(env[candidate] ?? ''))
  if (name === undefined) return undefined
  return { en: `the environment variable ${name} switches it off`, zh: `环境变量 ${name} 关闭了它` }
}

export const untrustedFolder = (title: string): Message => ({
  en: `${title} skips it until you trust this folder: start ${title} here, and agree when it asks`,
  zh: `信任此目录之前，${title} 会跳过它：请在此处启动 ${title}，并在询问时同意`,
})

export const holds = (folder: string, path: string): boolean =>
  pathInside(followLinks(folder), followLinks(path)) !== undefined
