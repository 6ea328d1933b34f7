import { defaultSettings } from '../config/read-settings.ts'
import type { Conventions } from '../guard/conventions.ts'
import type { CustomRule } from '../guard/custom-rule.ts'
import { judge } from '../guard/judge.ts'
import { levelOf, stricter } from '../guard/policy.ts'
import { builtInRules } from '../guard/rules/index.ts'
import type { Level } from '../guard/settings.ts'
import { shorten } from '../guard/wording.ts'
import { conventionsAt } from '../inspect.ts'
import { locale, say } from './output.ts'
import { readUserSettings, type UserSettings } from './user-settings.ts'

/** `default`, or the path of the file that decided. */
type Origin = string

export type SettingsInForce = ReturnType<typeof settingsInForce>

/** The switches show in the rules' levels, and `tools` means something only in DSH. */
const LISTED = [
  'enforce',
  'snapshots',
  'unresolved',
  'protectedBranches',
  'commitInstructions',
  'prInstructions',
] as const

export function settingsInForce(cwd: string) {
  const user = readUserSettings(locale)
  const project = conventionsAt(cwd)
  const defined = [
    ...project.customRules.map((rule) => ({ ...rule, origin: project.file! })),
    ...user.config.customRules.map((rule) => ({ ...rule, origin: user.path })),
  ]
  const custom = [...new Map(defined.map((rule) => [rule.id, rule])).values()]
  return {
    rules: [
      ...builtInRules.map(({ id, decision, help }) => ({
        id,
        ...levelInForce({ id, decision, origin: 'default' }, user, project),
        summary: say(help),
      })),
      ...custom.map((rule) => ({
        id: rule.id,
        ...levelInForce(rule, user, project),
        summary: [rule.on].flat().join(', '),
      })),
    ],
    settings: [
      ...LISTED.map((name) => ({ name, value: user.config[name], origin: name in user.given ? user.path : 'default' })),
      ...projectSettings(project),
    ],
    userFile: user.path,
    problems: [...user.problems, ...project.problems.map(say), ...custom.flatMap(failedExamplesOf)],
  }
}

function failedExamplesOf({ origin, ...rule }: CustomRule & { origin: Origin }): string[] {
  const fires = (command: string) =>
    judge(command, { settings: defaultSettings, projectRules: [rule] }).findings.some((found) => found.rule === rule.id)
  const { yes = [], no = [] } = rule.examples ?? {}
  return [
    ...yes
      .filter((command) => !fires(command))
      .map((command) => ({ en: `misses its example: ${command}`, zh: `未能命中示例：${command}` })),
    ...no.filter(fires).map((command) => ({
      en: `fires on an example that should pass: ${command}`,
      zh: `误中了应当放行的示例：${command}`,
    })),
  ].map(({ en, zh }) =>
    shorten(say({ en: `${origin}: the rule "${rule.id}" ${en}`, zh: `${origin}：规则“${rule.id}”${zh}` }), 400),
  )
}

function levelInForce(
  { id, decision, origin }: { id: string; decision: Level; origin: Origin },
  { config, given, path }: UserSettings,
  project: Conventions,
) {
  const own = levelOf(id, config, decision)
  const level = config.enforce ? stricter(own, project.rules[id] ?? 'off') : own
  if (level !== own) return { level, origin: project.file! }
  return { level, origin: own !== decision || given.rules?.[id] ? path : origin }
}

function projectSettings({ commit, pr, secrets, protectedBranches, file = '', commitFile = file }: Conventions) {
  return [
    ...(protectedBranches.length > 0 ? [{ name: 'protectedBranches', value: protectedBranches, origin: file }] : []),
    ...Object.entries(commit).map(([key, value]) => ({ name: `commit.${key}`, value, origin: commitFile })),
    ...Object.entries(pr).map(([key, value]) => ({ name: `pr.${key}`, value, origin: file })),
    ...Object.entries(secrets).map(([key, value]) => ({ name: `secrets.${key}`, value, origin: file })),
  ].filter(({ name, value }) => value !== undefined && name !== 'commit.byCommitlint')
}
