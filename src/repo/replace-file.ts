import { namesIn, statOf } from './files.ts'
import { isRunning } from './system.ts'

const fs = process.getBuiltinModule('node:fs')
const { basename, dirname, join } = process.getBuiltinModule('node:path')

/**
 * Gives a file its new content whole or not at all, whether the disk fills or the process is killed. It writes through
 * a symbolic link, and keeps the file's owner and mode; `mode` is for a file that does not exist yet.
 */
export function replaceFile(path: string, content: string | Uint8Array, mode = 0o666): void {
  const old = statOf(path)
  const target = old ? fs.realpathSync(path) : path
  const [folder, stem] = [dirname(target), `.${basename(target)}.gitkeel-`]
  for (const name of namesIn(folder)) {
    const isAbandoned = name.startsWith(stem) && !isRunning(Number(name.slice(stem.length)))
    if (isAbandoned) fs.rmSync(join(folder, name), { force: true })
  }
  writeThenRename(
    join(folder, stem + process.pid),
    target,
    (descriptor) => {
      fs.writeFileSync(descriptor, content)
      if (!old) return
      // Only root may give a file away, and only root is likely to be replacing another user's.
      if (process.getuid?.() === 0) fs.fchownSync(descriptor, old.uid, old.gid)
      fs.fchmodSync(descriptor, old.mode)
    },
    old?.mode ?? mode,
  )
}

/** Fills `draft`, waits until the disk has it, and only then gives it the name `target`. */
export function writeThenRename(draft: string, target: string, fill: (descriptor: number) => void, mode: number): void {
  const descriptor = fs.openSync(draft, 'w', mode)
  try {
    try {
      fill(descriptor)
      fs.fsyncSync(descriptor)
    } finally {
      fs.closeSync(descriptor)
    }
    fs.renameSync(draft, target)
  } catch (error) {
    fs.rmSync(draft, { force: true })
    throw error
  }
}
