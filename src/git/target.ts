import { type Invocation, resolvePath, templateOf, type Value, valueOf } from '../analysis/index.ts'
import { type Call, type GlobalOptions, textOf } from './call.ts'
import type { Location, Repository, Workspace } from './workspace.ts'

/** The repository that a call acts on. */
export type Target =
  | { readonly kind: 'repository'; readonly repository: Repository }
  /** The script itself creates the repository, so it holds no earlier work. */
  | { readonly kind: 'created' }
  /** There is no repository, so git will refuse. */
  | { readonly kind: 'absent' }
  | { readonly kind: 'unknown' }

/** No system opens a longer path. */
export const MAX_PATH_LENGTH = 4096

export function locationOf({ directory, gitDir, workTree }: GlobalOptions): Location | undefined {
  if (templateOf(directory).length > MAX_PATH_LENGTH) return undefined
  const paths = [directory, gitDir && resolvePath(gitDir, directory), workTree && resolvePath(workTree, directory)]
  if (paths.some((path) => path?.kind === 'unknown')) return undefined
  return { directory: textOf(paths[0])!, gitDir: textOf(paths[1]), workTree: textOf(paths[2]) }
}

/** Follows the repositories that a script creates and removes, to find the one that each call would meet. */
export class Targets {
  readonly #workspace: Workspace | undefined
  /** For each path, the first step of the script that creates a repository there. */
  readonly #created = new Map<string, number>()
  readonly #removed = new Set<string>()

  constructor(workspace: Workspace | undefined) {
    this.#workspace = workspace
  }

  noteCall(call: Call, step: number): void {
    const path = createdBy(call)
    const key = path && !call.isDryRun ? templateOf(resolvePath(path, call.globals.directory)) : undefined
    if (key !== undefined && !this.#created.has(key)) this.#created.set(key, step)
  }

  /** Fixture scripts start with `rm -rf fixture`, so that what an earlier run left there does not count. */
  noteRemovals(invocations: readonly Invocation[]): void {
    const removals = this.#created.size > 0 ? invocations.filter(({ program }) => program === 'rm') : []
    for (const { args, cwd } of removals) for (const path of args) this.#removed.add(templateOf(resolvePath(path, cwd)))
  }

  find(globals: GlobalOptions, step: number): Target {
    const location = locationOf(globals)
    const repository = location && this.#workspace?.repositoryAt(location)
    const directory = templateOf(globals.gitDir ? resolvePath(globals.gitDir, globals.directory) : globals.directory)
    const created =
      this.#created.size > 0 ? nearest(directory, (path) => (this.#created.get(path) ?? Infinity) < step) : undefined
    if (created !== undefined && !(repository && this.#survives(repository, created))) return { kind: 'created' }
    if (repository) return { kind: 'repository', repository }
    // After a `cd` that fails, the command may run wherever the shell was.
    const reached = location && (globals.words.length > 0 || this.#workspace?.exists(location.directory))
    return { kind: this.#workspace && reached ? 'absent' : 'unknown' }
  }

  /** `git init` in or above a repository that exists leaves it as it is. */
  #survives(repository: Repository, created: string): boolean {
    const reached = repository.root.length >= repository.realPath(created).length
    return reached && nearest(`${created}/.git`, (path) => this.#removed.has(path)) === undefined
  }
}

function createdBy(call: Call): Value | undefined {
  if (call.is('git init')) return call.operands[0] ?? valueOf('.')
  if (!call.is('git clone') && call.name !== 'gh repo clone') return undefined
  const [address, directory] = call.operands
  const name =
    address &&
    templateOf(address)
      .split(/[/:]/)
      .findLast((part) => part !== '' && part !== '.git')
  return directory ?? (name === undefined ? undefined : valueOf(name.replace(/\.git$/, '')))
}

/** The path itself, or its closest ancestor, that `matches`. */
function nearest(path: string, matches: (path: string) => boolean): string | undefined {
  for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
    if (matches(path.slice(0, end))) return path.slice(0, end)
  }
  return undefined
}
