import type { GuardSettings } from '../guard/settings.ts'
import type { Diagnostic, DiagnosticLevel } from '../report/diagnostic.ts'
import type { Annotation, Locale } from '../text/message.ts'
import type { Span } from '../text/span.ts'
import type { ConventionsOnly } from './conventions-only.ts'
import type { IndexedSnippet } from './snippet.ts'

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
