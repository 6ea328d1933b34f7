import { commonDirectory, type Layout } from './discover.ts'
import { readText, statOf } from './files.ts'

/** A name with none of git's revision syntax. */
const PLAIN_NAME = /^(?!.*\.\.)[\w./-]+$/

/** Git also takes these for an object: `1a2b3c4`, and `v1-2-g1a2b3c4` from `git describe`. */
const OBJECT_ID = /(^|-g)[0-9a-f]{4,}$/i

/** In the order in which git tries them. */
const spellingsOf = (name: string): string[] => [
  name,
  ...['refs/', 'refs/tags/', 'refs/heads/', 'refs/remotes/'].map((namespace) => namespace + name),
  `refs/remotes/${name}/HEAD`,
]

/** Only these always point straight at a commit. */
const BRANCH = /^(HEAD$|refs\/(heads|remotes)\/)/

const OTHER_WORKTREE = /^(main-worktree|worktrees)\//

const UNREADABLE = '\0'

/** The files cannot settle it, and git must be asked. */
export const UNSETTLED = Symbol('unsettled')

/** Reads refs from their files, which takes a hundredth of the time of asking git. */
export class RefFiles {
  readonly #directories: readonly string[]
  readonly #packed: string
  readonly #complete: boolean

  constructor(layout: Layout) {
    const common = commonDirectory(layout)
    this.#directories = [...new Set([layout.gitDir, common])]
    this.#packed = readText(`${common}/packed-refs`, UNREADABLE) ?? ''
    this.#complete = this.#packed !== UNREADABLE && !statOf(`${common}/reftable`)
  }

  /** The commit of a branch or `HEAD`, or `undefined` when no ref has the name, as in `git checkout a.txt`. */
  commitOf(revision: string): string | undefined | typeof UNSETTLED {
    const isRefName = PLAIN_NAME.test(revision) && !OBJECT_ID.test(revision) && !OTHER_WORKTREE.test(revision)
    if (!this.#complete || !isRefName) return UNSETTLED
    for (const ref of spellingsOf(revision)) {
      const content = this.#contentOf(ref)
      if (content === undefined) continue
      const target = /^ref: (.*)/.exec(content)?.[1]
      const id = target === undefined ? content : this.#contentOf(target)
      return BRANCH.test(target ?? ref) && (id === undefined || /^[0-9a-f]{40,}$/.test(id)) ? id : UNSETTLED
    }
    return undefined
  }

  /** The commits at which a ref has stood, the latest first, or `undefined` when git must be asked. */
  reflogOf(ref: string): string[] | undefined {
    if (!this.#complete || ref.includes('..')) return undefined
    const [log = ''] = this.#directories.flatMap((directory) => readText(`${directory}/logs/${ref}`, UNREADABLE) ?? [])
    return log === UNREADABLE ? undefined : (log.match(/(?<=^\w+ )\w+/gm) ?? []).reverse()
  }

  #contentOf(ref: string): string | undefined {
    const [loose] = this.#directories.flatMap((directory) => readText(`${directory}/${ref}`) ?? [])
    if (loose !== undefined) return loose.trim()
    const end = this.#packed.indexOf(` ${ref}\n`)
    return end === -1 ? undefined : this.#packed.slice(this.#packed.lastIndexOf('\n', end) + 1, end)
  }
}
