import { defaultLevels, defaultSettings, type GuardSettings, levels } from '../guard/settings.ts'
import type { Locale, Message } from '../text/message.ts'
import { keepFitting, listOfNames, type ObjectShape, type Shape } from './shape.ts'

const level: Shape = { enum: levels }

/** Other keys may be the ids of a user's own rules. */
export const levelsShape: ObjectShape = {
  type: 'object',
  properties: Object.fromEntries(Object.keys(defaultLevels).map((id) => [id, level])),
  additionalProperties: level,
}

/** Of stored settings and of a project's file. Absent means 1. */
export const FORMAT_VERSION = 1

const fields: Readonly<Record<keyof GuardSettings | 'version', Shape>> = {
  version: { enum: [FORMAT_VERSION] },
  enforce: { type: 'boolean' },
  tools: listOfNames,
  strictCommit: { type: 'boolean' },
  useForceWithLease: { type: 'boolean' },
  requirePrBody: { type: 'boolean' },
  commitInstructions: { type: 'string' },
  prInstructions: { type: 'string' },
  rules: levelsShape,
  protectedBranches: listOfNames,
  unresolved: { enum: ['allow', 'ask', 'deny'] },
}

/** What is wrong with the settings in a user's file, where a misspelt key is a mistake too. */
export function checkSettings(json: unknown, locale: Locale = 'en'): string[] {
  const faults: Message[] = []
  const properties = { ...fields, rules: { ...levelsShape, additionalProperties: false } } as const
  keepFitting(json, { type: 'object', properties, additionalProperties: false }, faults)
  return faults.map((fault) => fault[locale])
}

/** Fills in the defaults. Keys that are not the guard's, such as the plugin's other groups, are let be. */
export function completeSettings(config: Partial<GuardSettings> | undefined): GuardSettings {
  if (config === undefined) return defaultSettings
  const faults: Message[] = []
  const given = keepFitting(config, { type: 'object', properties: fields }, faults) as Partial<GuardSettings>
  if (faults.length > 0) throw new TypeError(`Invalid config: ${faults.map(({ en }) => en).join('; ')}`)
  return { ...defaultSettings, ...given }
}
