#!/usr/bin/env node
// Compiling the guard takes several times as long as judging a command, so this loader keeps V8's compiled code.
import { loadCached } from './code-cache.ts'
import type * as Hook from './hook/main.ts'

const { exports: hook, saveCache } = loadCached<typeof Hook>(`${import.meta.dirname}/hook-main.cjs`)
const status = hook.main(process.argv.slice(2))
saveCache?.(hook.warmUp)
process.exit(status)
