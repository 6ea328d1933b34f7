// Node's own compile cache needs version 22, and leaves out the functions that V8 compiles at their first call.
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { Script } from 'node:vm'
import { ownFolders } from '../repo/own-folders.ts'
import { writeThenRename } from '../repo/replace-file.ts'

/** Each bundle needs one for each pair of an installed copy and a Node version. */
const MAX_KEPT = 64

/** One warm-up serves every bundle of the process. */
let isWarm = false

/** `warmUp` should call whatever is worth keeping. */
export type SaveCache = (warmUp: () => void) => void

/**
 * Inside the package, the cache is trusted as far as the code is, and goes when the package goes. Otherwise it is kept
 * with the user's data, and not with their caches: this is code, and sandboxes often let an agent write there.
 */
function cacheFolder(): string {
  // Bundles lie two folders deep.
  const root = `${import.meta.dirname}/../..`
  try {
    accessSync(root, constants.W_OK)
    return `${root}/node_modules/.cache/gitkeel`
  } catch {
    return `${ownFolders().data}/compiled`
  }
}

/**
 * Runs a bundle that is the source of one function, with V8's compiled code from an earlier run if there is any.
 * Otherwise it returns the way to keep that code.
 */
export function loadCached(
  filename: string,
  exports: object,
  require: (id: string) => unknown = process.getBuiltinModule,
): SaveCache | undefined {
  // V8 checks only the length of the source, so the name has to tell one build from another.
  const { size, ctimeMs } = statSync(filename)
  const path = `${cacheFolder()}/${process.version}-${process.arch}-${size}-${ctimeMs}`

  const stored = readOwnFile(path)
  const cachedData = stored && intactHalf(stored)
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData })
  script.runInThisContext()(exports, require, filename, dirname(filename))
  if (cachedData && !script.cachedDataRejected) return undefined

  return (warmUp) => {
    try {
      // Filling a cache costs as much as three calls, so it waits for a second one: a throwaway machine may see none.
      if (stored?.length === 0 || isWarm) fill(path, script, warmUp)
      else reserve(path)
    } catch {
      // Without a cache it is only slower.
    }
  }
}

export function removeCache(): void {
  if (existsSync(cacheFolder())) rmSync(cacheFolder(), { recursive: true })
}

/** Under sudo the folder may be another user's, whose code must not run. */
function readOwnFile(path: string): Buffer | undefined {
  try {
    const { uid } = statSync(path)
    return uid === (process.getuid?.() ?? uid) ? readFileSync(path) : undefined
  } catch {
    return undefined
  }
}

/**
 * V8 keeps no checksum and would crash on a damaged cache, which an agent takes for no objection. So the file holds
 * two copies: comparing them is quicker than loading any of Node's hashes.
 */
function intactHalf(stored: Buffer): Buffer | undefined {
  const half = stored.subarray(0, stored.length >> 1)
  return half.length > 0 && half.equals(stored.subarray(half.length)) ? half : undefined
}

function reserve(path: string): void {
  const folder = dirname(path)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const names = readdirSync(folder)
  if (names.length >= MAX_KEPT) for (const name of names) rmSync(join(folder, name))
  writeFileSync(path, '', { mode: 0o600 })
}

function fill(path: string, script: Script, warmUp: () => void): void {
  // The draft is opened first, so that where nothing can be written no time is spent on warming up.
  function warmUpInto(descriptor: number): void {
    if (!isWarm) warmUp()
    isWarm = true
    const code = script.createCachedData()
    writeFileSync(descriptor, Buffer.concat([code, code]))
  }
  writeThenRename(`${path}.${process.pid}`, path, warmUpInto, 0o600)
}
