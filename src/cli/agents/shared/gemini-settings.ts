// Qwen Code began as a fork of Gemini CLI, and still layers its settings and trusts folders in the same way.
import { dirname, join } from 'node:path'
import type { Installation } from '../agent.ts'
import { decidingSetting, holds } from './switches.ts'

interface Family {
  /** The project's folder of settings. */
  readonly folder: string
  /** The start of its environment variables. */
  readonly prefix: string
  /** The system's folder of settings on Linux and Windows, and on macOS. */
  readonly systemName: string
  readonly macName: string
  readonly asksForTrust: boolean
  /** Whether a folder counts as trusted while the user has said nothing about it. */
  readonly trustsUnlisted: boolean
}

/** The files that count, weakest first. Those of a project that is not trusted do not. */
export function layersOf(installation: Installation, family: Family, trustFromEnvironment?: boolean) {
  const { env, platform, read, userFolder, project } = installation
  const systemFolder =
    platform === 'darwin'
      ? `/Library/Application Support/${family.macName}`
      : join(platform === 'win32' ? 'C:/ProgramData' : '/etc', family.systemName)
  const system = read(env[`${family.prefix}_SYSTEM_SETTINGS_PATH`] || join(systemFolder, 'settings.json'))
  const defaults = read(
    env[`${family.prefix}_SYSTEM_DEFAULTS_PATH`] || join(dirname(system.path), 'system-defaults.json'),
  )
  const user = read(join(userFolder, 'settings.json'))

  const asksForTrust = decidingSetting([defaults, user, system], 'security.folderTrust.enabled').value
  const isTrusted = trustFromEnvironment ?? (!(asksForTrust ?? family.asksForTrust) || isListed(installation, family))
  const own = isTrusted ? [read(join(project, family.folder, 'settings.json'))] : []
  return { files: [defaults, user, ...own, system], isTrusted }
}

/** The longest rule that covers the project decides. */
function isListed({ env, read, userFolder, project }: Installation, family: Family): boolean {
  const rules = read(env[`${family.prefix}_TRUSTED_FOLDERS_PATH`] || join(userFolder, 'trustedFolders.json')).get()
  const [rule] = Object.entries(rules ?? {})
    .filter(([path, level]) => holds(level === 'TRUST_PARENT' ? dirname(path) : path, project))
    .sort(([one], [other]) => other.length - one.length)
  return rule ? rule[1] !== 'DO_NOT_TRUST' : family.trustsUnlisted
}
