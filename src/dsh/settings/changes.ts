import { isDeepStrictEqual } from 'node:util'
import { valueAt, withChanges, type SettingChange } from '../../config/changes.ts'
import { isRecord } from '../../config/schema.ts'

/** Every value with its path. A list is one value, as it is when layers are merged. */
function leavesOf(values: unknown, path: readonly string[] = []): SettingChange[] {
  if (!isRecord(values)) return path.length > 0 ? [{ path, to: values }] : []
  return Object.entries(values).flatMap(([key, value]) => leavesOf(value, [...path, key]))
}

export const removalsOf = (changes: readonly SettingChange[]): SettingChange[] => changes.map(({ path }) => ({ path }))

export function changesBetween(before: unknown, after: unknown): SettingChange[] {
  const removed = leavesOf(before).filter(({ path }) => valueAt(after, path) === undefined)
  const written = leavesOf(after).filter(({ path, to }) => !isDeepStrictEqual(valueAt(before, path), to))
  return [...removalsOf(removed), ...written]
}

/** The values of `values` that `other` does not have too. */
export function without(values: unknown, other: unknown): unknown {
  const shared = leavesOf(other).filter(({ path, to }) => isDeepStrictEqual(valueAt(values, path), to))
  return withChanges(values, removalsOf(shared))
}

/** Later layers over earlier ones, with unsound values kept as they were written. */
export function overlay(layers: readonly unknown[]): unknown {
  const changes = layers.flatMap((layer) => leavesOf(layer))
  return withChanges({}, changes)
}
