import type { Compound } from '../../syntax/nodes/index.ts'
import type { Position } from '../../text/position.ts'
import type { Span } from '../../text/span.ts'
import type { Origin } from '../resolution.ts'
import type { Template } from '../template.ts'
import type { Argument } from '../value.ts'
import type { CellTable } from './cell.ts'
import type { InvocationRecord } from './invocation-record.ts'
import type { JoinPoint } from './join-point.ts'

/** A script, and where it came from in the outermost one. */
export interface ScriptText {
  readonly text: Template
  /** Where the text starts, when it stands there letter for letter. */
  readonly offset: number | undefined
  /** The words that carry it. */
  readonly span: Span
  /** The file that it is the text of. */
  readonly file: { readonly path: string; readonly locate: (offset: number) => Position } | undefined
  /** For text that a file's script puts together, as for `eval`: the place in the file that runs it. */
  readonly place: Origin | undefined
  readonly fromDisk: boolean
  readonly isOutermost: boolean
}

export interface SubshellState {
  readonly exit: JoinPoint
  /** By signal. Absent until it sets one. */
  traps: CellTable<StoredCode | undefined> | undefined
}

export interface Loop {
  /** In PowerShell, the name by which `break` and `continue` can pick it. */
  readonly label: string | undefined
  readonly exit: JoinPoint
  readonly next: JoinPoint
  readonly outer: Loop | undefined
}

/** A function that is running, or a file that is being sourced. */
export interface Frame {
  readonly name: string | undefined
  readonly exit: JoinPoint
  /** How to restore each variable that was made local. */
  locals: Map<string, () => void> | undefined
  readonly caller: Frame | undefined
}

/** What follows from where a command stands, whichever path leads to it. */
export interface Context {
  readonly origin: ScriptText
  readonly subshell: SubshellState
  /** How many scripts lie around this one. */
  readonly shells: number
  /** `$0` */
  readonly scriptName: Template
  readonly parent: InvocationRecord | undefined
  readonly loop: Loop | undefined
  readonly frame: Frame | undefined
  readonly expandingAliases: readonly string[]
  /** Set while one pass of a loop or one call summarises several. Every condition is then `maybe`. */
  readonly summarising: boolean
}

export interface ShellFunction {
  readonly body: Compound
  readonly origin: ScriptText
  /** The process that defined it, or `exported` when children have it too. */
  readonly owner: number | 'exported'
}

/** The text of an alias or a trap. */
export interface StoredCode {
  readonly code: Argument
  readonly origin: ScriptText
  /** Where a script on disk sets a trap. */
  readonly place?: Origin | undefined
}
