#!/usr/bin/env node
// Compiling the guard takes several times as long as judging a command, so this loader keeps V8's compiled code.
import { type Loaded, loadCached } from './code-cache.ts'
import type * as Hook from './hook/main.ts'

let powerShell: Loaded<unknown> | undefined

/** The hook's two bundles require each other, and nothing else but Node's own modules. */
function load(id: string): unknown {
  if (!id.startsWith('./')) return process.getBuiltinModule(id)
  return id === './hook-main.cjs' ? hook : (powerShell ??= loadCached(`${import.meta.dirname}/${id}`, load)).exports
}

const { exports: hook, saveCache } = loadCached<typeof Hook>(`${import.meta.dirname}/hook-main.cjs`, load)
const status = hook.main(process.argv.slice(2))
saveCache?.(hook.warmUp)
powerShell?.saveCache?.(hook.warmUpPowerShell)
process.exit(status)
