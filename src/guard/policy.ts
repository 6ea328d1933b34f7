import { type Answer, anyOf, type Value } from '../analysis/index.ts'
import { valueMatcher } from '../git/wildcard.ts'
import type { Conventions } from './conventions.ts'
import { type GuardSettings, type Level, levels } from './settings.ts'

export const stricter = (one: Level, other: Level): Level =>
  levels.indexOf(one) <= levels.indexOf(other) ? one : other

export const milder = (one: Level, other: Level): Level => (stricter(one, other) === one ? other : one)

/** The level that the user's settings give a rule. A project may still raise it. */
export function levelOf(id: string, settings: GuardSettings, fallback: Level = 'off'): Level {
  return settings.enforce ? (settings.rules[id] ?? fallback) : 'off'
}

/** A project can add protected branches, but cannot take the user's away. */
export function protectedPatterns(settings: GuardSettings, conventions: Conventions): readonly string[] {
  return [...new Set([...settings.protectedBranches, ...conventions.protectedBranches])]
}

export function isProtected(branch: Value, patterns: readonly string[]): Answer {
  return anyOf(patterns.map((given) => valueMatcher(given.trim().replace(/^refs\/heads\//, ''))(branch)))
}
