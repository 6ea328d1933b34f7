import { ruleCaptions } from '../config/groups/rules.ts'
import type { Conventions } from '../guard/conventions.ts'
import { levelOf, stricter, switches } from '../guard/policy.ts'
import { defaultSettings, type GuardSettings, type Level } from '../guard/settings.ts'
import { conventionsAt } from '../inspect.ts'
import { locale, say } from './output.ts'
import { readUserSettings, type UserSettings } from './user-settings.ts'

/** `default`, or the path of the file that decided. */
type Origin = string

export interface RuleInForce {
  readonly id: string
  readonly level: Level
  readonly origin: Origin
  readonly summary: string
}

export interface SettingInForce {
  readonly name: string
  readonly value: unknown
  readonly origin: Origin
}

export interface SettingsInForce {
  readonly rules: readonly RuleInForce[]
  readonly settings: readonly SettingInForce[]
  readonly userFile: string
  readonly problems: readonly string[]
}

/** The switches show in the rules' levels, and `tools` means something only in DSH. */
const LISTED = ['enforce', 'unresolved', 'protectedBranches', 'commitInstructions', 'prInstructions'] as const

export function settingsInForce(cwd: string): SettingsInForce {
  const user = readUserSettings(locale)
  const project = conventionsAt(cwd)
  const settings = { ...defaultSettings, ...user.config }
  return {
    rules: Object.entries(ruleCaptions).map(([id, { help }]) => ({
      id,
      ...levelInForce(id, settings, user, project),
      summary: say(help),
    })),
    settings: [
      ...LISTED.map((name) => ({ name, value: settings[name], origin: name in user.config ? user.path : 'default' })),
      ...projectSettings(project),
    ],
    userFile: user.path,
    problems: [...user.problems, ...project.problems.map(say)],
  }
}

function levelInForce(id: string, settings: GuardSettings, { config, path }: UserSettings, project: Conventions) {
  const own = levelOf(id, settings)
  const level = settings.enforce ? stricter(own, project.rules[id] ?? 'off') : own
  if (level !== own) return { level, origin: project.file! }

  const switchName = switches[id]
  const isSet =
    config.enforce === false || config.rules?.[id] !== undefined || (switchName && config[switchName] === false)
  return { level, origin: isSet ? path : 'default' }
}

function projectSettings({
  commit,
  pr,
  protectedBranches,
  file = '',
  commitFile = file,
}: Conventions): SettingInForce[] {
  return [
    ...(protectedBranches.length > 0 ? [{ name: 'protectedBranches', value: protectedBranches, origin: file }] : []),
    ...Object.entries(commit).map(([key, value]) => ({ name: `commit.${key}`, value, origin: commitFile })),
    ...Object.entries(pr).map(([key, value]) => ({ name: `pr.${key}`, value, origin: file })),
  ].filter(({ value }) => value !== undefined)
}
