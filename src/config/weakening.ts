import { isDeepStrictEqual } from 'node:util'
import type { Conventions } from '../guard/conventions.ts'
import { stricter } from '../guard/policy.ts'

const keepsAll = (before: readonly unknown[] = [], after: readonly unknown[] = []): boolean =>
  before.every((item) => after.some((kept) => isDeepStrictEqual(kept, item)))

/** No list allows anything. */
const allowsNoMore = (before?: readonly string[], after?: readonly string[]): boolean =>
  !before || (after !== undefined && keepsAll(after, before))

/** The fields of a project's file in which `after` asks for less than `before`. */
export function weakenedFields(before: Conventions, after: Conventions): string[] {
  const [{ commit: was }, { commit: now }] = [before, after]
  const holds = {
    protectedBranches: keepsAll(before.protectedBranches, after.protectedBranches),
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
