import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { checkSettings } from '../config/check-settings.ts'
import { readJson } from '../config/documents.ts'
import { isRecord } from '../config/shape.ts'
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
    return { config: soundPart(document.value), causes: checkSettings(document.value, locale) }
  } catch (error) {
    return { causes: [causeOf(error)[locale]] }
  }
}

/** One misspelt rule must not cost the user the levels of the others. */
function soundPart(settings: unknown): Partial<GuardSettings> {
  const entries = Object.entries(isRecord(settings) ? settings : {}).map(([key, value]) => {
    if (key !== 'rules' || !isRecord(value)) return [key, value] as const
    const levels = Object.entries(value).filter(([id, level]) => isSound({ rules: { [id]: level } }))
    return [key, Object.fromEntries(levels)] as const
  })
  return Object.fromEntries(entries.filter(([key, value]) => isSound({ [key]: value })))
}

const isSound = (settings: object): boolean => checkSettings(settings).length === 0
