import type { Command, Pipeline, Script } from '../syntax/nodes/index.ts'
import type { Span } from '../text/span.ts'

/** Shell code as the shell receives it, and the way back to the file that stores it. */
export interface Snippet {
  readonly source: string
  /** The offset in the file of an offset in `source`. */
  readonly fileOffset: (offset: number) => number
  /** In a workflow, each `${{ }}`. In `source` it is masked as a variable of the same length. */
  readonly expressions: readonly WorkflowExpression[]
}

export const MASK = /\$\{_{2,}\}/

export interface ParsedSnippet extends Snippet {
  readonly script: Script
}

export interface IndexedSnippet extends ParsedSnippet {
  readonly commands: readonly Command[]
  readonly pipelines: readonly Pipeline[]
}

export interface WorkflowExpression extends Span {
  readonly text: string
}

/** The file that should hold the shell code cannot be read as JSON or YAML. */
export interface BrokenFile extends Span {
  readonly cause: string
}

export type Extraction = readonly Snippet[] | BrokenFile
