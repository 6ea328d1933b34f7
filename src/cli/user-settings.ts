import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { checkSettings } from '../config/check-settings.ts'
import { readJson } from '../config/documents.ts'
import type { GuardSettings } from '../guard/settings.ts'
import type { Locale } from '../text/message.ts'
import { causeOf } from './failure.ts'

export interface UserSettings {
  readonly path: string
  readonly config: Partial<GuardSettings>
  /** Each names the file and the cause. A faulty setting keeps its default, and the others still count. */
  readonly problems: readonly string[]
}

export const userFolder = (): string => envPaths('gitkeel', { suffix: '' }).config

export function readUserSettings(locale: Locale): UserSettings {
  const path = join(userFolder(), 'config.json')
  const { config = {}, causes = [] } = existsSync(path) ? read(path, locale) : {}
  return { path, config, problems: causes.map((cause) => `${path}: ${cause}`) }
}

function read(path: string, locale: Locale): { config?: Partial<GuardSettings>; causes?: string[] } {
  try {
    const document = readJson(new TextDecoder().decode(readFileSync(path)))
    if (document.fault) return { causes: [document.fault[locale]] }
    const sound = Object.entries(document.value ?? {}).filter(
      ([key, value]) => checkSettings({ [key]: value }).length === 0,
    )
    return { config: Object.fromEntries(sound), causes: checkSettings(document.value, locale) }
  } catch (error) {
    return { causes: [causeOf(error)[locale]] }
  }
}
