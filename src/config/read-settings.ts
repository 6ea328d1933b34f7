import type { GuardSettings } from '../guard/settings.ts'
import { messageOf } from '../text/failure.ts'
import { customRulesIn } from './custom-rules.ts'
import { defaultsOf, isRecord, type ObjectSchema, type Schema } from './schema.ts'
import { FORMAT_VERSION, guardFields, type Settings, settingsTable } from './table.ts'
import { endangersBranches, type Problem, unknownKey, validate } from './validate.ts'

export interface SettingsReading {
  /** Complete and frozen: the sound values over the defaults, failing closed for the rest. */
  readonly settings: Settings
  /** The sound values alone, without defaults. */
  readonly given: Partial<GuardSettings>
  readonly problems: readonly Problem[]
}

const guardTable: ObjectSchema = { type: 'object', properties: guardFields }

export const defaultSettings = defaultsOf(guardTable) as unknown as GuardSettings

/** Settings that came from the reader, which `completeSettings` need not check again for every command. */
const trusted = new WeakSet<object>()

/**
 * Reads settings from anywhere, and never throws. A later layer overrides an earlier one, key by key, and adds to its rules.
 * A layer that is an `Error` stands for a file that could not be read.
 */
export function readSettings(...layers: readonly unknown[]): SettingsReading {
  const problems: Problem[] = []
  const given = layers.map((layer) => readLayer(layer, problems)).reduce(merge, {}) as Partial<GuardSettings>
  const customRules = layers.flatMap(customRulesIn)
  const ruleIds = [...Object.keys(guardFields.rules.properties), ...customRules.map(({ id }) => id)]
  for (const id of Object.keys(given.rules ?? {})) {
    if (!ruleIds.includes(id)) problems.push(unknownKey(['rules', id], ruleIds))
  }
  const settings = Object.freeze(
    complete(defaultsOf<Schema>(settingsTable), { ...given, customRules }, problems),
  ) as Settings
  trusted.add(settings)
  return { settings, given, problems }
}

/** For the `config` of `inspect`, where a value of the wrong type is a programmer's mistake. Other keys are ignored. */
export function completeSettings(config: Partial<GuardSettings> = defaultSettings): GuardSettings {
  if (config === defaultSettings || trusted.has(config)) return config as GuardSettings
  const problems: Problem[] = []
  const given = (validate(config, guardTable, problems) ?? {}) as Partial<GuardSettings>
  const invalid = problems.filter(({ kind }) => kind === 'invalid').map(({ message }) => message.en)
  if (invalid.length > 0) throw new TypeError(`Invalid config: ${invalid.join('; ')}`)
  // A copy of what the reader made must stay closed too.
  const { protectionProblems } = config ?? {}
  return complete(
    { ...defaultSettings, ...(protectionProblems && { protectionProblems }) },
    { ...given, customRules: customRulesIn(config) },
    problems,
  )
}

function readLayer(layer: unknown, problems: Problem[]): unknown {
  if (layer instanceof Error) return void problems.push({ kind: 'invalid', path: [], message: messageOf(layer) })
  if (!isRecord(layer) || (layer.version ?? FORMAT_VERSION) === FORMAT_VERSION) {
    return validate(layer, settingsTable, problems)
  }
  // In another version of the format, any key may have another meaning.
  const message = {
    en: `"version" is not ${FORMAT_VERSION}, the only one that this gitkeel reads, so the defaults apply`,
    zh: `“version”不是 ${FORMAT_VERSION}，当前的 gitkeel 无法读取，因此使用默认设置`,
  }
  return void problems.push({ kind: 'invalid', path: [], message })
}

function merge(lower: unknown, upper: unknown): unknown {
  if (!isRecord(lower) || !isRecord(upper)) return upper ?? lower
  return { ...lower, ...Object.fromEntries(Object.keys(upper).map((key) => [key, merge(lower[key], upper[key])])) }
}

/** An unsound value keeps its default, except where the default is the mildest choice. */
function complete(defaults: unknown, given: Partial<GuardSettings>, problems: readonly Problem[]): GuardSettings {
  const settings = merge(defaults, given) as GuardSettings
  const isUnsound = (field: keyof GuardSettings) => problems.some(({ path }) => path[0] === field)
  const protectionProblems = problems.filter(endangersBranches).map(({ message }) => message)
  const switchedOff = Object.entries<Schema>(guardFields).flatMap(([key, { turnsOff }]) =>
    turnsOff && settings[key as keyof GuardSettings] === false ? [[turnsOff, 'off']] : [],
  )
  return {
    ...settings,
    rules: { ...settings.rules, ...Object.fromEntries(switchedOff) },
    ...(isUnsound('tools') && { tools: [...new Set([...defaultSettings.tools, ...settings.tools])] }),
    ...(isUnsound('unresolved') && settings.unresolved === 'allow' && { unresolved: 'ask' }),
    ...(protectionProblems.length > 0 && { protectionProblems }),
  }
}
