import type { RedirectOperator, Script } from '../syntax/nodes/index.ts'
import type { Dialect } from '../syntax/parse.ts'
import type { Span } from '../text/span.ts'
import type { Answer } from './answer.ts'
import type { Models } from './programs/model.ts'
import type { Argument, Value } from './value.ts'

/** A place in a file on disk. */
export interface Origin extends Span {
  readonly file: string
  /** From 1. */
  readonly line: number
}

/** `2>log`, with its target expanded. */
export interface Redirection {
  readonly descriptor: number
  readonly operator: RedirectOperator
  /** The file or descriptor as it is named, or the text of a heredoc or here-string. */
  readonly target: Argument
  /** The normalised path, if it opens a file. */
  readonly path: Value | undefined
}

/**
 * One way in which a program or builtin may run. A command in a loop, or one whose words depend on a branch, gives
 * several. A wrapper gives its own, then that of the program it runs. Spans are always in the outermost script: text
 * that is put together at run time has the span of the words that carry it.
 */
export interface Invocation extends Span {
  /** Lower-case, with no folder or `.exe`. Absent when the name is unknown. */
  readonly program: string | undefined
  readonly name: Argument
  /** Without the name. Reading this opens the files that the arguments come from, as in `-m "$(cat file)"`. */
  readonly args: readonly Argument[]
  /** Normalised. It starts with an unknown when no `cwd` was given. */
  readonly cwd: Value
  /** Those in force, outermost first: its own, and those of the compound commands and wrappers around it. */
  readonly redirects: readonly Redirection[]
  /** Where it stands in a script on disk. Its own span is then that of the words that run the script. */
  readonly origin: Origin | undefined
  /** Its text was read from the disk, as that of a script or an alias is. All its values are then marked so too. */
  readonly fromDisk: boolean
  /** The wrapper, shell or `eval` that starts it. */
  readonly parent: Invocation | undefined
  /** The latest invocation that is certain to have been started before this one. Follow the chain for the others. */
  readonly previous: Invocation | undefined
  /**
   * Whether an earlier invocation has exited with status 0 on every path that leads here: `yes` in `a && b`,
   * `a || exit; b` and `set -e; a; b`, `no` in `a || b`, and `maybe` in `a; b`.
   */
  succeeded(earlier: Invocation): Answer
  /** Each value that the script may have exported to it under `name`. Empty when it is inherited or unset. */
  env(name: string): readonly Value[]
  /** The names for which `env` has a value. */
  envNames(): readonly string[]
  /** Where the unknown parts of a value come from, for those that no filter or operator has changed. */
  sourcesOf(value: Value): readonly UnknownSource[]
  /** Its standard input is that of the whole script: no pipe or redirection feeds it. */
  readonly inheritsInput: boolean
  /** Each text that its standard input may hold. */
  stdin(): readonly Value[]
  /**
   * Each text that a file may hold when it starts: what the script wrote there, or else what is on disk.
   * `/dev/stdin` and `<(...)` work too. A file that is missing or cannot be read is unknown.
   */
  readFile(path: Value, cwd?: Value): readonly Value[]
  /** The paths that the script may have written, replaced or removed before it starts, and after `since` did. */
  writtenFiles(since?: Invocation): readonly Value[]
}

/** Something that a program runs in its turn, as a child process. */
export type Launch = (
  | { readonly argv: readonly Argument[] }
  /** Shell text. `args` become `$1` and so on, and `file` is the path that the text was read from. */
  | {
      readonly script: Argument
      readonly args?: readonly Argument[]
      readonly file?: string
      readonly dialect?: Dialect
    }
) & {
  /** Relative to the directory of the program. */
  readonly cwd?: Value
  /** Added to the environment of the program. `null` removes a variable. */
  readonly env?: Readonly<Record<string, Value | null>>
}

/** Names as in `Invocation.program`. */
export type ProgramSet = Pick<ReadonlySet<string>, 'has'>

/** What it takes to follow scripts on disk. All paths are normalised. */
export interface ScriptSource {
  /** The text of a script or a package.json, if it is one to follow for a command that runs in `cwd`. */
  read(path: string, cwd: string | undefined): string | undefined
  /** The names in a folder, to find a package's workspaces. */
  namesIn(folder: string): readonly string[]
  /** What lies at a path, for a script that tests it. */
  kindOf(path: string): 'file' | 'directory' | 'link' | undefined
  /** Whether the shell starts with this variable in its environment. */
  inherits(name: string): boolean
}

export interface ResolveOptions {
  /** `bash` by default. */
  readonly dialect?: Dialect
  /** Where the script starts. */
  readonly cwd?: string
  /** The value of `~` and `$HOME`; unknown when absent. */
  readonly home?: string
  /** The text of a file on disk, by its normalised path. Called only when an invocation is asked for that text. */
  readonly readFile?: (path: string) => string | undefined
  /** Follows the shell scripts that are run or sourced, and the scripts of a package.json. */
  readonly scripts?: ScriptSource | undefined
  /** The names in a folder, with a `/` after those of folders, if the caller wants to tell. PowerShell's listings ask. */
  readonly entriesOf?: (folder: string) => readonly string[] | undefined
  /** Teaches the analysis about more programs that run others. Called for each external program, in order. */
  readonly launches?: (invocation: Invocation) => readonly Launch[] | undefined
  /** The programs to ask `launches` about, beside those of unknown name. Without it, any program may run any other. */
  readonly launchers?: ProgramSet
  /** What an external program prints, if the caller knows. Asked only when the script uses that output. */
  readonly outputOf?: (invocation: Invocation) => string | undefined
  /**
   * The programs of interest, named as in `Invocation.program`. A script that plainly runs none of them resolves to
   * nothing, at little more than the cost of parsing it. Any other lists all its invocations.
   */
  readonly programs?: ProgramSet
  /** Follows `pwsh`, `powershell` and `cmd`. Pass `windowsShells` from `dsh-gitkeel/guard`. */
  readonly windowsShells?: () => Models
  /** Also runs each function that the script defines and never calls, as for a library of functions. */
  readonly uncalledFunctions?: boolean
  /** The source, already parsed. */
  readonly script?: Script
}

/** Text that may run as shell code, but does not parse. */
export interface UnreadableText extends Span {
  readonly text: string
  /** The language that it was read as, when that is not Bash. */
  readonly shell?: string
  readonly fromDisk?: boolean
  readonly origin?: Origin | undefined
}

export type LimitName = 'size' | 'nesting' | 'shells' | 'work'

export interface ExceededLimit extends Span {
  readonly name: LimitName
  readonly maximum: number
}

export interface Resolution {
  /** In the order in which they would start. */
  readonly invocations: readonly Invocation[]
  readonly unreadable: readonly UnreadableText[]
  /** Set when the analysis gave up. The lists then hold only what was found until then. */
  readonly exceeded: ExceededLimit | undefined
}

/** The name of a variable that the script inherits, or the command that printed a text. */
export type UnknownSource = string | Invocation
