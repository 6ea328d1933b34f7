import type { Stats } from 'node:fs'
import type { HashName } from '../repo/digest.ts'
import { commonDirectory, discover, type Layout } from '../repo/discover.ts'
import { readText } from '../repo/files.ts'
import { GitSettings } from '../repo/git-settings.ts'
import { type GitOptions, runGitSync } from '../repo/git.ts'
import { GitReader } from '../repo/reader.ts'
import { type FileVersion, MODES } from './snapshot.ts'

const fs = process.getBuiltinModule('node:fs')

type RunOptions = Pick<GitOptions, 'input' | 'timeoutMs' | 'maxBytes'>

/** A repository as snapshots see it: its files as they lie on disk, and a git that runs no hook or filter. */
export class WorkTree {
  readonly layout: Layout
  readonly root: string
  readonly #settings: GitSettings

  constructor(layout: Layout) {
    this.layout = layout
    this.root = layout.root
    this.#settings = new GitSettings(layout, new GitReader())
  }

  /** Nothing if the folder is no longer the top of a repository. */
  static at(root: string): WorkTree | undefined {
    const layout = discover({ directory: root })
    return layout?.root === root ? new WorkTree(layout) : undefined
  }

  hashName(): HashName {
    const config = readText(`${commonDirectory(this.layout)}/config`) ?? ''
    return /^\s*objectformat\s*=\s*sha256/im.test(config) ? 'sha256' : 'sha1'
  }

  /** Throws with git's own words when it fails. */
  git(args: readonly string[], options: RunOptions = {}): Buffer {
    const driverKeys = () => this.#settings.driverKeys()
    const { status, stdout, stderr } = runGitSync(args, { ...options, cwd: this.root, driverKeys })
    if (status !== 0) throw new Error(`git ${args[0]}: ${stderr.trim()}`)
    return stdout
  }

  has(ids: readonly string[]): boolean {
    return !this.git(['cat-file', '--batch-check'], { input: ids.map((id) => `${id}\n`).join('') }).includes('missing')
  }

  /** The content of each object, named by its id or as `commit:path`. Nothing where there is no such file. */
  blobs(names: readonly string[], options: RunOptions = {}): (Buffer | undefined)[] {
    if (names.length === 0) return []
    // A name is one line of the request, and git takes a carriage return for part of the line's end.
    const input = names.map((name) => `${/[\r\n]/.test(name) ? '-' : name}\n`).join('')
    const output = this.git(['cat-file', '--batch'], { ...options, input })
    let at = 0
    return names.map(() => {
      const start = output.indexOf('\n', at) + 1
      const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(output.toString('utf8', at, start)) ?? []
      at = size === undefined ? start : start + Number(size) + 1
      return type === 'blob' ? output.subarray(start, at - 1) : undefined
    })
  }
}

/** Nothing for a folder, a socket and the like, which git does not keep. */
export function modeOf(stats: Stats): FileVersion['mode'] | undefined {
  if (stats.isSymbolicLink()) return MODES.link
  return stats.isFile() ? (stats.mode & 0o100 ? MODES.executable : MODES.file) : undefined
}

export const contentAt = (path: string, stats: Stats): Buffer =>
  stats.isSymbolicLink() ? fs.readlinkSync(path, 'buffer') : fs.readFileSync(path)

export const inodeOf = ({ ino, birthtimeMs }: Stats): string => `${ino}:${birthtimeMs}`

const CLOCK_TICK_MS = 20
const COARSE_CLOCK_TICK_MS = 2000

/**
 * A text that changes whenever one of the entries does. An entry that changed within the present tick of its file
 * system's clock could change again unseen, so then there is none.
 */
export function stampOf(entries: readonly (Stats | undefined)[]): string | undefined {
  const isRecent = ({ ctimeMs }: Stats) =>
    Date.now() - ctimeMs < (ctimeMs % 1000 ? CLOCK_TICK_MS : COARSE_CLOCK_TICK_MS)
  if (entries.some((stats) => stats && isRecent(stats))) return undefined
  return entries.map((stats) => stats && `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`).join()
}
