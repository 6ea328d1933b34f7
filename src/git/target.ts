import { type Invocation, resolvePath, templateOf, type Value, valueOf } from '../analysis/index.ts'
import { type Call, type Preamble, textOf } from './call.ts'
import type { Location, Repository, Workspace } from './workspace.ts'

/** The repository that a call acts on. */
export type Target =
  | { readonly kind: 'repository'; readonly repository: Repository; readonly location: Location }
  /** The same script makes it, so nothing in it is older than the script. */
  | { readonly kind: 'created' }
  /** There is none, so git will refuse. */
  | { readonly kind: 'absent' }
  | { readonly kind: 'unknown' }

export function locationOf({ directory, gitDir, workTree }: Preamble): Location | undefined {
  const paths = [directory, gitDir, workTree].map((path) => path && resolvePath(path, directory))
  if (paths.some((path) => path?.kind === 'unknown')) return undefined
  return { directory: textOf(paths[0])!, gitDir: textOf(paths[1]), workTree: textOf(paths[2]) }
}

/** Follows the repositories that a script creates and removes, to find the one that each call would meet. */
export class Targets {
  readonly #workspace: Workspace | undefined
  /** For each path, the first step of the script that creates a repository there, or removes the path. */
  readonly #created = new Map<string, number>()
  readonly #removed = new Map<string, number>()

  constructor(workspace: Workspace | undefined) {
    this.#workspace = workspace
  }

  noteCall(call: Call, step: number): void {
    const path = createdBy(call)
    if (path && !call.inert) noteFirst(this.#created, resolvePath(path, call.preamble.directory), step)
  }

  noteRemoval(invocation: Invocation, step: number): void {
    for (const path of invocation.args) noteFirst(this.#removed, resolvePath(path, invocation.cwd), step)
  }

  find(preamble: Preamble, step: number): Target {
    const location = locationOf(preamble)
    const repository = location && this.#workspace?.repositoryAt(location)
    const directory = templateOf(resolvePath(preamble.gitDir ?? valueOf('.'), preamble.directory))
    const created = nearest(this.#created, directory, step)
    if (created !== undefined && !(repository && this.#survives(repository, created, step))) return { kind: 'created' }
    if (repository) return { kind: 'repository', repository, location }
    // After a `cd` that fails, the command may run wherever the shell was.
    const reached = location && (preamble.globals.length > 0 || this.#workspace?.exists(location.directory))
    return { kind: this.#workspace && reached ? 'absent' : 'unknown' }
  }

  /** `git init` in or above a repository that exists leaves it as it is. */
  #survives(repository: Repository, created: string, step: number): boolean {
    const reached = repository.root.length >= repository.realPath(created).length
    return reached && nearest(this.#removed, `${created}/.git`, step) === undefined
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

function noteFirst(steps: Map<string, number>, path: Value, step: number): void {
  if (!steps.has(templateOf(path))) steps.set(templateOf(path), step)
}

/** The path itself or its closest ancestor, among those noted before `step`. */
function nearest(steps: ReadonlyMap<string, number>, path: string, step: number): string | undefined {
  if (steps.size === 0) return undefined
  const noted = (candidate: string) => (steps.get(candidate) ?? Infinity) < step
  for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
    if (noted(path.slice(0, end))) return path.slice(0, end)
  }
  // A script judged without a starting directory has relative paths, all of which lie under `.`.
  return !/^(\/|\.\.)/.test(path) && noted('.') ? '.' : undefined
}
