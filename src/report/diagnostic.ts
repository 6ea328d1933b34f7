import type { Position } from '../text/position.ts'

export type DiagnosticLevel = 'error' | 'warning' | 'note'

/** A finding at a place in a file, worded and ready to show. */
export interface Diagnostic {
  readonly rule: string
  readonly level: DiagnosticLevel
  readonly message: string
  /** With `/` between folders; relative wherever it can be. */
  readonly path: string
  readonly start: Position
  /** Just past the last character. Without it the diagnostic is about the line as a whole. */
  readonly end?: Position | undefined
  /** The whole text of the line on which it starts. */
  readonly sourceLine?: string | undefined
  /** What to write instead. */
  readonly fix?: string | undefined
  /** The whole lines that `fix` replaces, when it is such a replacement. */
  readonly fixLines?: { readonly first: number; readonly last: number } | undefined
  /** Names the finding across edits that move it. */
  readonly fingerprint?: string | undefined
  /** Why it was dismissed, when it was. */
  readonly waiver?: string | undefined
}
