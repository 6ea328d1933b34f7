import { type Invocation, resolvePath, templateOf, valueOf } from '../../analysis/index.ts'
import { getOrInsert } from '../../text/get-or-insert.ts'
import type { GitContext } from '../git-context.ts'
import { ignoreMatcher } from '../ignore.ts'
import { expandHome, isWithin, parentsOf } from '../paths.ts'
import { entriesOf } from '../work/folders.ts'
import { UnavailableFact } from '../workspace.ts'

/** After one of these, a file that the script has touched may have lost what it holds now. A formatter would keep it. */
const REWRITES =
  /^(?:rm|unlink|shred|trash|mv|cp|sed|perl|sd|awk|gawk|jq|yq|ed|tee|sponge|patch|truncate|python[\d.]*|node)$/

/** Matching this many files against pathspecs takes about two seconds. */
const MAX_EFFORT = 1_000_000
/** Resolving a path's links costs as much as this many matches. */
const LINK_EFFORT = 10

const efforts = new WeakMap<GitContext, number>()
const views = new WeakMap<Invocation, FilesAt>()

/** A script may have thousands of commits, and each looks at every file that it has written by then. */
export function spend(effort: number, git: GitContext): void {
  const total = (efforts.get(git) ?? 0) + effort
  efforts.set(git, total)
  if (total > MAX_EFFORT) throw new UnavailableFact('too much to check')
}

export function filesAt(invocation: Invocation, git: GitContext): FilesAt {
  if (!views.has(invocation)) views.set(invocation, new FilesAt(invocation, git))
  return views.get(invocation)!
}

/** The files as a command of a script finds them: those on disk, with what the script has written by then. */
export class FilesAt {
  /** Absolute paths, as the script spells them. */
  readonly written: ReadonlySet<string>
  readonly #invocation: Invocation
  readonly #git: GitContext
  readonly #earlier: readonly Invocation[]
  readonly #removed: readonly string[]
  readonly #ignoreFiles = new Map<string, (path: string) => boolean>()

  constructor(invocation: Invocation, git: GitContext) {
    spend(1, git)
    this.#invocation = invocation
    this.#git = git
    this.#earlier = git.history.recentBefore(invocation)
    this.#removed = this.#earlier
      .flatMap(({ program, args, cwd }) =>
        (program === 'rm' ? args : program === 'mv' ? args.slice(0, -1) : []).map((arg) => resolvePath(arg, cwd)),
      )
      .map(templateOf)
    const paths = invocation.writtenFiles().flatMap((path) => (path.kind === 'known' ? path.text : []))
    spend(paths.length * LINK_EFFORT, git)
    this.written = new Set(paths.flatMap((path) => [path, git.workspace?.realPath(path) ?? path]))
  }

  /** All that is known of a file's text. */
  textOf(path: string): string {
    const onDisk = () => this.#git.workspace?.scannableText(path) ?? ''
    if (!this.written.has(path)) return this.#removed.some((folder) => isWithin(path, folder)) ? '' : onDisk()
    const texts = this.#invocation.readFile(valueOf(path))
    const known = texts.map(templateOf).join('\n')
    return texts.every(({ kind }) => kind === 'known') || this.#mayBeRewritten(path) ? known : `${onDisk()}\n${known}`
  }

  /** Whether the script has removed a `.gitignore`, or given one a text that is known. */
  changesIgnoring(): boolean {
    const isIgnoreFile = (path: string) => path.endsWith('/.gitignore')
    const isKnown = (path: string) => this.#invocation.readFile(valueOf(path)).every(({ kind }) => kind === 'known')
    return this.#removed.some(isIgnoreFile) || [...this.written].filter(isIgnoreFile).some(isKnown)
  }

  /** By the ignore files as they will be, of which git has not yet seen those that the script writes. */
  isIgnored(path: string, root: string): boolean {
    const config = `${this.#git.home}/.config/git/ignore`
    const personal = this.#git.workspace?.settings({ directory: root }, 'core', 'excludesfile').at(-1)?.value ?? config
    const lists = [
      ...['', ...parentsOf(path)].map((folder) => [`${root}/${folder}.gitignore`, folder]),
      [`${root}/.git/info/exclude`, ''],
      [expandHome(personal, () => this.#git.home ?? '~'), ''],
    ]
    return lists.some(([file = '', folder = '']) => {
      const matcher = getOrInsert(this.#ignoreFiles, file, () =>
        ignoreMatcher(
          this.textOf(file)
            .replace(/[\uFDD0-\uFDEF]+/g, '\n')
            .split('\n'),
        ),
      )
      return matcher(path.slice(folder.length))
    })
  }

  /** The files below a folder of the work tree, from its root. */
  under(folder: string, root: string, skips: (folder: string) => boolean = () => false): string[] {
    const { workspace } = this.#git
    return (workspace ? entriesOf(`${root}/${folder}`, workspace) : []).flatMap((name) => {
      if (!name.endsWith('/')) return folder + name
      return name === '.git/' || skips(folder + name) ? [] : this.under(folder + name, root, skips)
    })
  }

  #mayBeRewritten(path: string): boolean {
    return this.#earlier.some(
      ({ program = '', redirects }) =>
        REWRITES.test(program) ||
        redirects.some((each) => each.operator === '>' && each.path && templateOf(each.path) === path),
    )
  }
}
