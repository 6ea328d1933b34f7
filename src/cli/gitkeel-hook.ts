#!/usr/bin/env node
// Compiling the guard takes several times as long as judging a command, so this loader keeps V8's compiled code.
import { loadCached, type SaveCache } from './code-cache.ts'
import type * as Hook from './hook/main.ts'

const parts = new Map<string, object>()
const cachesToSave: SaveCache[] = []

/** The hook's files require one another, and nothing else but Node's own modules. A file is read at its first use. */
function lazyRequire(id: string): unknown {
  if (!id.startsWith('./')) return process.getBuiltinModule(id)
  if (parts.has(id)) return parts.get(id)

  // Once the file has run, its exports are the object's own properties, which are read without the proxy.
  const exports: Record<PropertyKey, unknown> = Object.create(new Proxy({}, { get: (_, name) => load(name) }))
  function load(name: PropertyKey): unknown {
    Object.setPrototypeOf(exports, null)
    const saveCache = loadCached(`${import.meta.dirname}/${id}`, exports, lazyRequire)
    if (saveCache) cachesToSave.push(saveCache)
    return exports[name]
  }
  parts.set(id, exports)
  return exports
}

const hook = lazyRequire('./hook-main.cjs') as typeof Hook
const status = hook.main(process.argv.slice(2))
for (const saveCache of cachesToSave) saveCache(hook.warmUp)
process.exit(status)
