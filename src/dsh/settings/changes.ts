import { isDeepStrictEqual } from 'node:util'
import { isRecord } from '../../config/schema.ts'

export type Change =
  | { readonly op: 'set'; readonly path: readonly string[]; readonly value: unknown }
  | { readonly op: 'unset'; readonly path: readonly string[] }

export const valueAt = (values: unknown, path: readonly string[]): unknown =>
  path.reduce((node, key) => (isRecord(node) && Object.hasOwn(node, key) ? node[key] : undefined), values)

/** Every value with its path. A list is one value, as it is when layers are merged. */
function leavesOf(values: unknown, path: readonly string[] = []): { path: readonly string[]; value: unknown }[] {
  if (!isRecord(values)) return path.length > 0 ? [{ path, value: values }] : []
  return Object.entries(values).flatMap(([key, value]) => leavesOf(value, [...path, key]))
}

export function changesBetween(before: unknown, after: unknown): Change[] {
  const removed = leavesOf(before).filter(({ path }) => valueAt(after, path) === undefined)
  const written = leavesOf(after).filter(({ path, value }) => !isDeepStrictEqual(valueAt(before, path), value))
  return [
    ...removed.map(({ path }) => ({ op: 'unset', path }) as const),
    ...written.map((leaf) => ({ op: 'set', ...leaf }) as const),
  ]
}

/** A copy with the changes made. A group that they leave empty is dropped. */
export function withChanges(values: unknown, changes: readonly Change[]): unknown {
  function put(node: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
    if (key === undefined) return value
    if (value === undefined && !isRecord(node)) return node
    const group = { ...(isRecord(node) && node), [key]: put(valueAt(node, [key]), rest, value) }
    const kept = Object.entries(group).filter(([, inner]) => inner !== undefined)
    return kept.length > 0 ? Object.fromEntries(kept) : undefined
  }
  return changes.reduce(
    (node, change) => put(node, change.path, change.op === 'set' ? change.value : undefined),
    values,
  )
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
