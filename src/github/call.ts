import { z } from 'zod'
import type { GuardSettings } from '../guard/settings.ts'
import type { Locale } from '../text/message.ts'
import type { GhOptions } from './gh/gh.ts'
import type { Remote } from './gh/remote.ts'
import type { MutationOutcome } from './write/outcome.ts'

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

/** What a host provides for one call. */
export interface Caller {
  /** The directory that `cwd` may not leave. */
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
  announce(event: MutationEvent): void
}

/** A call whose directory and repository are known. */
export interface GitHubCall extends Caller {
  readonly tool: string
  readonly cwd: string
  readonly remote: Remote
}

export interface Operation<Input, Result> {
  readonly input: z.ZodType<Input>
  readonly mutates: boolean
  run(input: Input, call: GitHubCall): Promise<Result>
}

export function defineRead<Input, Result>(
  input: z.ZodType<Input>,
  run: (input: Input, call: GitHubCall) => Promise<Result>,
): Operation<Input, Result> {
  return { input, mutates: false, run }
}

const cwd = z
  .string()
  .regex(/^[^\0]*$/)
  .optional()

/** An unknown argument is an error: a `repo` that was ignored would send the call to the wrong place. */
export const inputOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject({ ...shape, cwd })

export const itemNumber = z.int32().positive()
