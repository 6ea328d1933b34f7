import type { Edit } from './edit.ts'
import type { Span } from './span.ts'

/** A place in a quoted string where the shell acts on what the writer meant as plain text. */
export interface Slip extends Span {
  readonly kind: 'code-span' | 'escape' | 'variable' | 'quotes'
}

/** A quoted string or heredoc with at least one slip. Each shell's front end finds them in its own tree. */
export interface MangledString extends Span {
  readonly slips: readonly Slip[]
  /** The stretches that arrive as they were written, by which the string is known again wherever it ends up. */
  readonly intact: readonly string[]
  /** They make the shell pass the string as it was meant. */
  readonly edits: readonly Edit[]
  /** It is a heredoc, which a quoted delimiter would mend. */
  readonly isHeredoc?: boolean
}

/** The text on either side of an expansion. */
export interface Surroundings {
  readonly before: string
  readonly after: string
}

/** Nobody means to publish the value of these. */
const CREDENTIAL = /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|PAT|(?:API|ACCESS|PRIVATE|SECRET)_?KEY|DATABASE_URL)$/i
const OF_THE_SHELL = /^(?:HOME|PATH|IFS|PS1)$/

export const continuesSentence = (after: string): boolean => /^,? ?[\p{Ll}\p{Lo}]/u.test(after)

/** The expansion follows a word, as the object of a sentence does. After `fix: ` or `v` it fills in a value. */
export const followsWord = (before: string): boolean => /[\p{L},] $/u.test(before.slice(-2))

/**
 * Whether `$name` is what a sentence is about and not a value to fill in, for a variable that the script never sets.
 * Names in capitals come from the environment and are usually meant. So are braces, except in `${camelCase}`.
 */
export function isMentioned(name: string, written: string, { before, after }: Surroundings): boolean {
  if (CREDENTIAL.test(name)) return true
  if (written.includes('{') ? !/^[a-z]+[A-Z]/.test(name) : !(OF_THE_SHELL.test(name) || /^_?[a-z]/.test(name)))
    return false
  return before.endsWith('`') || (followsWord(before) && (!OF_THE_SHELL.test(name) || !/^[:=]/.test(after)))
}
