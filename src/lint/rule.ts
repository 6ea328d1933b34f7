import type { GuardSettings } from '../guard/settings.ts'
import type { Diagnostic, DiagnosticLevel } from '../report/diagnostic.ts'
import type { Command, Pipeline, Script } from '../syntax/nodes/index.ts'
import type { Annotation, Locale } from '../text/message.ts'
import type { Span } from '../text/span.ts'
import type { ConventionsOnly } from './conventions-only.ts'

export interface LintOptions {
  readonly locale: Locale
  readonly config?: Partial<GuardSettings>
  /** Also reports what a `# gitkeel-ignore` comment covers. */
  readonly ignoreWaivers?: boolean
  /** Where the project's conventions are found. Without it, only `config` counts. */
  readonly project?: { readonly workspace: ConventionsOnly; readonly cwd: string }
}

export type LintFinding = Span & Pick<Diagnostic, 'rule' | 'level' | 'message' | 'fix'>

export type LintViolation = Annotation & { readonly fix?: string }

/** A rule that only stored code can break. The guard's rules apply to it as well. */
export interface LintRule {
  readonly id: string
  readonly level: DiagnosticLevel
  readonly check: (code: IndexedSnippet) => readonly LintViolation[]
}

/** Shell code as the shell receives it, and the way back to the file that stores it. */
export interface Snippet {
  readonly source: string
  readonly script: Script
  /** The offset in the file of an offset in `source`. */
  readonly fileOffset: (offset: number) => number
  /** In a workflow, each `${{ }}`. In `source` it is masked as a variable of the same length. */
  readonly expressions: readonly WorkflowExpression[]
}

export const MASK = /\$\{_{2,}\}/

export interface IndexedSnippet extends Snippet {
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
