import type { UnpushedCommit } from '../../git/workspace.ts'
import type { Leak } from '../../secrets/in-file.ts'
import type { Span } from '../../text/span.ts'

export interface FileLeak extends Leak {
  /** Empty for a commit's message, or a text that no file holds. */
  readonly path: string
  readonly commit?: UnpushedCommit
}

/** With the words of the command that bring it in. */
export type TextLeak = FileLeak & { readonly at: Span }
