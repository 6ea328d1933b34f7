import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { checkSettings } from '../config/check-settings.ts'
import { readJson } from '../config/documents.ts'
import { isRecord } from '../config/shape.ts'
import type { GuardSettings } from '../guard/settings.ts'
import type { Locale, Message } from '../text/message.ts'
import { causeOf } from './file-errors.ts'

export interface UserSettings {
  readonly path: string
  readonly config: Partial<GuardSettings>
  /** Each names the file and the cause. A faulty setting keeps its default, and the others still count. */
  readonly problems: readonly string[]
}

const OTHER_VERSION: Message = {
  en: '"version" is not 1, the only one that this gitkeel reads, so the defaults apply',
  zh: '“version”不是 1，当前的 gitkeel 无法读取，因此使用默认设置',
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
    if (!isRecord(document.value)) return { causes: checkSettings(document.value, locale) }
    const { version = 1, ...settings } = document.value
    if (version !== 1) return { causes: [OTHER_VERSION[locale]] }
    return { config: soundPart(settings), causes: checkSettings(settings, locale) }
  } catch (error) {
    return { causes: [causeOf(error)[locale]] }
  }
}

/** One misspelt rule must not cost the user the levels of the others. */
function soundPart(settings: object): Partial<GuardSettings> {
  const entries = Object.entries(settings).map(([key, value]) => {
    if (key !== 'rules' || !isRecord(value)) return [key, value] as const
    const levels = Object.entries(value).filter(([id, level]) => isSound({ rules: { [id]: level } }))
    return [key, Object.fromEntries(levels)] as const
  })
  return Object.fromEntries(entries.filter(([key, value]) => isSound({ [key]: value })))
}

const isSound = (settings: object): boolean => checkSettings(settings).length === 0
