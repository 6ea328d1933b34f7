// Node's own compile cache needs version 22, and leaves out the functions that V8 compiles at their first call.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Script } from 'node:vm'
import envPaths from 'env-paths'

/** One is needed for each pair of an installed copy and a Node version. */
const MOST_KEPT = 8

export interface Loaded<Exports> {
  readonly exports: Exports
  /** Present when there was no usable cache. `rehearse` should call whatever is worth keeping. */
  readonly saveCache?: (rehearse: () => void) => void
}

/** Loads a bundle that is the source of one function, with V8's compiled code from an earlier run if there is any. */
export function loadCached<Exports>(filename: string): Loaded<Exports> {
  // V8 checks only the length of the source, so the name has to tell one build from another.
  const { size, ctimeMs } = statSync(filename)
  // Not the folder for caches: this is code, and sandboxes often let an agent write there.
  const folder = `${envPaths('gitkeel', { suffix: '' }).data}/compiled`
  const path = `${folder}/${process.version}-${process.arch}-${size}-${ctimeMs}`

  const cachedData = readOwnFile(path)
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData })
  const exports = {} as Exports
  script.runInThisContext()(exports, process.getBuiltinModule, filename)

  if (cachedData && !script.cachedDataRejected) return { exports }
  return { exports, saveCache: (rehearse) => save(path, script, rehearse) }
}

/** Under sudo the home folder may be another user's, whose code must not run. */
function readOwnFile(path: string): Buffer | undefined {
  try {
    const { uid } = statSync(path)
    return uid === (process.getuid?.() ?? uid) ? readFileSync(path) : undefined
  } catch {
    return undefined
  }
}

function save(path: string, script: Script, rehearse: () => void): void {
  const folder = dirname(path)
  const draft = `${path}.${process.pid}`
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    if (readdirSync(folder).length >= MOST_KEPT) for (const name of readdirSync(folder)) rmSync(join(folder, name))
    // Where nothing can be written, this fails before time is spent on rehearsing.
    writeFileSync(draft, '', { mode: 0o600 })
    rehearse()
    writeFileSync(draft, script.createCachedData(), { flush: true })
    renameSync(draft, path)
  } catch {
    // Without a cache the hook is only slower.
  }
}
