import { type Invocation, templateOf } from '../analysis/index.ts'
import { type Call, textOf } from './call.ts'
import { branchBefore } from './checkout.ts'
import type { GitContext } from './git-context.ts'
import { entriesOf } from './work/folders.ts'
import { pathsPrintedBy } from './work/printed-paths.ts'
import { ifAvailable } from './workspace.ts'

const LISTS_FILES = /^(git (diff|diff-files|diff-index|diff-tree|grep|ls-files|status)|find|fd|ls|rg)$/
const LISTS_BRANCHES = /^git (branch|for-each-ref)$/

/** After more calls than this, no list is taken to be current. */
const MAX_EARLIER_STEPS = 16

/** For each command that the guard may run itself, the options with which it only lists. */
const HARMLESS_OPTIONS: Readonly<Record<string, RegExp>> = {
  'git diff': /^(--|-z|--(name-only|name-status|cached|staged|relative|no-renames|diff-filter=\w+))$/,
  'git ls-files': /^(--|-[cdimouz]+|--(cached|deleted|ignored|modified|others|directory|exclude-standard|full-name))$/,
  'git status': /^(--|-s|-z|-u\w*|--(porcelain(=v1)?|short|untracked-files(=\w+)?))$/,
  'git branch': /^(-[alrv]+|--(all|list|remotes|verbose|no-color|(no-)?(merged|contains)(=.+)?|(format|sort)(=.+)?))$/,
  'git rev-parse': /^--(short|verify)$/,
  'git merge-base': /^--fork-point$/,
  'git for-each-ref': /^--((no-)?(merged|contains)|format|sort|count)(=.+)?$/,
}

/**
 * The lists that a script builds operands from, as in `git checkout $(git diff --name-only)`. Most scripts that pipe
 * such a list only read it, so none is produced until a rule has met an operand that it may have fed. The script is
 * then analysed a second time, with the real lists.
 */
export class Listings {
  /** A rule would be more exact with the real lists. */
  isWanted = false
  /** This is the second analysis. */
  readonly isAnswering: boolean
  readonly #git: GitContext
  readonly #used = new Set<Invocation>()
  #hasSkipped = false
  #hasSkippedFolder = false

  constructor(git: GitContext, isAnswering: boolean) {
    this.#git = git
    this.isAnswering = isAnswering
  }

  /** To be called when the script uses the output of a call. */
  outputOf(call: Call): string | undefined {
    if (LISTS_FILES.test(call.name)) this.#used.add(call.invocation)
    const produce = producerFor(call, this.#git)
    this.#hasSkipped ||= produce !== undefined && !this.isAnswering
    return produce && this.isAnswering ? ifAvailable(produce) : undefined
  }

  /** To be called when the script uses the entries of a folder. */
  entriesOf(folder: string): readonly string[] | undefined {
    const { workspace } = this.#git
    this.#hasSkipped ||= !this.isAnswering
    this.#hasSkippedFolder ||= !this.isAnswering
    if (!workspace || !this.isAnswering) return undefined
    return ifAvailable(() => entriesOf(folder.endsWith('/') ? folder : `${folder}/`, workspace))
  }

  /** To be called by a rule that meets an unknown operand. */
  want(): void {
    this.isWanted ||= this.#hasSkipped
  }

  /** The commands whose list of files may have become an unknown operand of the call, the latest last. */
  feeding({ invocation }: Call): readonly Invocation[] {
    this.isWanted ||= this.#hasSkippedFolder
    return this.#used.size > 0 ? this.#git.history.recentBefore(invocation).filter((each) => this.#used.has(each)) : []
  }
}

function producerFor(call: Call, git: GitContext): (() => string | undefined) | undefined {
  const { workspace } = git
  const directory = textOf(call.globals.directory)
  if (directory === undefined || !workspace) return undefined
  if (call.name === 'ls' || call.name === 'find') return () => pathsPrintedBy(call, directory, workspace)
  const args = harmlessArguments(call, git)
  return args && (() => git.repositoryOf(call)?.listing(args, directory))
}

/** The arguments with which git prints now what the call will print, if there are such. */
function harmlessArguments(call: Call, git: GitContext): string[] | undefined {
  const harmless = Object.hasOwn(HARMLESS_OPTIONS, call.name) ? HARMLESS_OPTIONS[call.name] : undefined
  const args = call.args.map(templateOf)
  // To print a signature, git runs the program that the repository names.
  const isHarmless = (arg: string) => (!arg.startsWith('-') || harmless!.test(arg)) && !arg.includes('signature')
  if (!harmless || call.args.some(({ kind, glob }) => kind === 'unknown' || glob) || !args.every(isHarmless))
    return undefined
  if (call.name === 'git diff' && !args.some((arg) => arg.startsWith('--name-'))) return undefined
  if (!isCurrent(call, args, git)) return undefined
  if (!call.is('git branch')) return [call.name.slice('git '.length), ...args]
  if (call.operands.length > 0 && !call.has('list', 'merged', 'no-merged', 'remotes')) return undefined
  const head = args.at(-1) === '--merged' ? textOf(branchBefore(call, git)) : 'HEAD'
  return head === undefined ? undefined : ['branch', '--list', ...args, ...(args.at(-1) === '--merged' ? [head] : [])]
}

/** Whether no earlier call of the script can have changed the list in a way that matters. */
function isCurrent(call: Call, args: readonly string[], { history }: GitContext): boolean {
  // A branch that the script merges in the meantime has nothing to lose either.
  if (LISTS_BRANCHES.test(call.name) && args.some((arg) => arg.startsWith('--merged'))) return true
  const showsUpstream =
    /rev-parse|merge-base/.test(call.name) || args.some((arg) => /^-\w*v|^--verbose|upstream/.test(arg))
  const leavesAlone = ({ name, operands }: Call) =>
    name.startsWith('git diff') ||
    (name === 'git branch' && operands.length === 0) ||
    (name === 'git fetch' && !showsUpstream)
  const count = history.stepsBefore(call.invocation)
  return count <= MAX_EARLIER_STEPS && history.steps.slice(0, count).every(leavesAlone)
}
