import { readYaml } from '../config/documents.ts'
import { isRecord } from '../config/schema.ts'
import { homeDirectory } from './system.ts'

/** As `gh help environment` gives it. */
export function ghSettingsFile(): string {
  const { GH_CONFIG_DIR, XDG_CONFIG_HOME, AppData } = process.env
  if (GH_CONFIG_DIR) return `${GH_CONFIG_DIR}/config.yml`
  if (XDG_CONFIG_HOME) return `${XDG_CONFIG_HOME}/gh/config.yml`
  if (process.platform === 'win32' && AppData) return `${AppData}/GitHub CLI/config.yml`
  return `${homeDirectory()}/.config/gh/config.yml`
}

/** A broken file has none, and stops gh itself too. */
export function ghAliasesIn(text: string): ReadonlyMap<string, string> {
  const document = readYaml(text)
  const aliases = !document.fault && isRecord(document.value) ? document.value.aliases : undefined
  return new Map(Object.entries(isRecord(aliases) ? aliases : {}).map(([name, alias]) => [name, String(alias)]))
}
