import { isDeepStrictEqual } from 'node:util'
import { valueAt, withChanges, type SettingChange } from '../../config/changes.ts'
import { isRecord } from '../../config/schema.ts'

/** Every value with its path. A list is one value, as it is when layers are merged. */
function leavesOf(values: unknown, path: readonly string[] = []): { path: readonly string[]; value: unknown }[] {
  if (!isRecord(values)) return path.length > 0 ? [{ path, value: values }] : []
  return Object.entries(values).flatMap(([key, value]) => leavesOf(value, [...path, key]))
}

export function changesBetween(before: unknown, after: unknown): SettingChange[] {
  const removed = leavesOf(before).filter(({ path }) => valueAt(after, path) === undefined)
  const written = leavesOf(after).filter(({ path, value }) => !isDeepStrictEqual(valueAt(before, path), value))
  return [
    ...removed.map(({ path }) => ({ op: 'unset', path }) as const),
    ...written.map((leaf) => ({ op: 'set', ...leaf }) as const),
  ]
}

/** The values of `values` that `other` does not have too. */
export function without(values: unknown, other: unknown): unknown {
  const shared = leavesOf(other).filter(({ path, value }) => isDeepStrictEqual(valueAt(values, path), value))
  return withChanges(
    values,
    shared.map(({ path }) => ({ op: 'unset', path })),
  )
}

/** Later layers over earlier ones, with unsound values kept as they were written. */
export const overlay = (layers: readonly unknown[]): unknown =>
  withChanges(
    {},
    layers.flatMap((layer) => changesBetween(undefined, layer)),
  )
