import { isDeepStrictEqual } from 'node:util'
import type { Conventions } from '../guard/conventions.ts'
import type { CustomRule } from '../guard/custom-rule.ts'
import { stricter } from '../guard/policy.ts'

const keepsAll = (before: readonly unknown[] = [], after: readonly unknown[] = []): boolean =>
  before.every((item) => after.some((kept) => isDeepStrictEqual(kept, item)))

/** What decides when a rule fires, and with what result. */
const withoutWording = ({ message: _message, examples: _examples, ...rule }: CustomRule) => rule

/** An absent list allows anything. */
const allowsNoMore = (before?: readonly string[], after?: readonly string[]): boolean =>
  !before || (after !== undefined && keepsAll(after, before))

/** The fields of a project's file in which `after` asks for less than `before`. */
export function weakenedFields(before: Conventions, after: Conventions): string[] {
  const [{ commit: was }, { commit: now }] = [before, after]
  const holds = {
    protectedBranches: keepsAll(before.protectedBranches, after.protectedBranches),
    customRules: keepsAll(before.customRules.map(withoutWording), after.customRules.map(withoutWording)),
    'secrets.allowPaths': keepsAll(after.secrets.allowPaths, before.secrets.allowPaths),
    ...Object.fromEntries(
      Object.entries(before.rules).map(([id, level]) => {
        const next = after.rules[id] ?? 'off'
        return [`rules.${id}`, stricter(next, level) === next]
      }),
    ),
    'commit.types': allowsNoMore(was.types, now.types),
    'commit.scopes': allowsNoMore(was.scopes, now.scopes),
    'commit.requireScope': !was.requireScope || now.requireScope,
    'commit.maxHeaderLength': (now.maxHeaderLength ?? Infinity) <= (was.maxHeaderLength ?? Infinity),
    'pr.requiredSections': keepsAll(before.pr.requiredSections, after.pr.requiredSections),
  }
  return Object.entries(holds).flatMap(([field, isKept]) => (isKept ? [] : field))
}
