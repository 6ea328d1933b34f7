import type { Invocation, Resolution, ResolveOptions } from '../analysis/index.ts'
import type { Script } from '../syntax/nodes/index.ts'
import type { MangledString } from '../text/slip.ts'

/** All that the guard knows about one shell. Rules see only invocations, so each rule applies in every shell. */
export interface FrontEnd {
  /** The shell's name in messages. */
  readonly title: string
  /** For a shell that Bash's tree can describe. The prefilter reads the tree, and `resolve` gets it as `script`. */
  parse?(source: string): Script
  resolve(source: string, options: ResolveOptions): Resolution
  /** Whether the text alone shows that it changes no file, index or ref. No when in doubt. */
  isReadOnly(source: string): boolean
  /** The strings in which the shell would act on what was meant as plain text. */
  mangledStrings(source: string): readonly MangledString[]
  /** Writes any text as one word. */
  quote(text: string): string
  /** Joins commands so that each runs only if the one before it succeeded. */
  chain(commands: readonly string[]): string
  /** The `NAME=value` words written in front of an invocation, for a shell that has them. */
  assignmentsBefore?(invocation: Invocation, source: string): readonly { name: string; text: string }[]
}
