import type { GuardSettings } from '../guard/settings.ts'
import type { Locale } from '../text/message.ts'
import type { GhOptions } from './gh/gh.ts'
import type { Remote } from './gh/remote.ts'
import type { MutationOutcome } from './write/record.ts'

type Consent =
  | { readonly approved: true }
  | { readonly approved: false; readonly refusal: string; readonly reason: string }

/** A change that was made on GitHub. */
export interface MutationEvent extends MutationOutcome {
  readonly version: 1
  readonly tool: string
  /** `HOST/OWNER/NAME` */
  readonly repository: string
  readonly cwd: string
}

/** A finding of the code review that is neither fixed nor dismissed. */
export interface OpenFinding {
  readonly severity: string
  readonly file: string
  readonly message: string
}

/** What a host provides for one call. */
export interface Caller {
  /** `cwd` must stay inside this, or inside `directory`. */
  readonly workspace: string
  /** Where a relative `cwd` starts. */
  readonly directory: string
  readonly locale: Locale
  readonly signal: AbortSignal
  readonly gh: Pick<GhOptions, 'path' | 'env' | 'timeoutMs'>
  readonly guard: Partial<GuardSettings>
  /** Where mutations are recorded. */
  readonly recordDirectory: string
  isReadOnly(): boolean
  confirm(question: string, signal: AbortSignal): Promise<Consent>
  openFindings(cwd: string, commit: string): Promise<readonly OpenFinding[]>
  announce(event: MutationEvent): void
}

/** A call whose directory and repository are known. */
export interface GitHubCall extends Caller {
  readonly tool: string
  readonly cwd: string
  readonly remote: Remote
}
