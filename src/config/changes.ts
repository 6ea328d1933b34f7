// Reads and changes settings by path, for the plugin's stores and its page alike.
import { isRecord } from './schema.ts'

export interface SettingChange {
  readonly path: readonly string[]
  /** The new value. Without one, the setting is removed. */
  readonly to?: unknown
}

export const valueAt = (values: unknown, path: readonly string[]): unknown =>
  path.reduce((node, key) => (isRecord(node) && Object.hasOwn(node, key) ? node[key] : undefined), values)

/** A copy with the changes made. A group that they leave empty is dropped. */
export function withChanges(values: unknown, changes: readonly SettingChange[]): unknown {
  function put(node: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
    if (key === undefined) return value
    if (value === undefined && !isRecord(node)) return node
    const group = { ...(isRecord(node) && node), [key]: put(valueAt(node, [key]), rest, value) }
    const kept = Object.entries(group).filter(([, inner]) => inner !== undefined)
    return kept.length > 0 ? Object.fromEntries(kept) : undefined
  }
  return changes.reduce((node, { path, to }) => put(node, path, to), values)
}
