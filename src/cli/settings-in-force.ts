import type { Conventions } from '../guard/conventions.ts'
import { levelOf, stricter } from '../guard/policy.ts'
import { builtInRules } from '../guard/rules/index.ts'
import type { Level } from '../guard/settings.ts'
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
  return {
    rules: builtInRules.map(({ id, decision, help }) => ({
      id,
      ...levelInForce(id, decision, user, project),
      summary: say(help),
    })),
    settings: [
      ...LISTED.map((name) => ({ name, value: user.config[name], origin: name in user.given ? user.path : 'default' })),
      ...projectSettings(project),
    ],
    userFile: user.path,
    problems: [...user.problems, ...project.problems.map(say)],
  }
}

function levelInForce(id: string, byDefault: Level, { config, given, path }: UserSettings, project: Conventions) {
  const own = levelOf(id, config)
  const level = config.enforce ? stricter(own, project.rules[id] ?? 'off') : own
  if (level !== own) return { level, origin: project.file! }
  return { level, origin: own !== byDefault || given.rules?.[id] ? path : 'default' }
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
