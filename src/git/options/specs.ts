import type { OptionSpec } from '../../analysis/index.ts'

export const flag = (short?: string): OptionSpec => ({ short, value: 'none' })

/** Takes the next argument when no value is attached, so `-o -f` is not a force. */
export const valued = (short?: string): OptionSpec => ({ short, value: 'required' })

/** Takes a value only within the same argument, so the word after `--force-with-lease` is the remote. */
export const attached = (short?: string): OptionSpec => ({ short, value: 'attached' })

export const shortOnly = (spec: OptionSpec): OptionSpec => ({ ...spec, shortOnly: true })

/** Newer gits give these to every command that has `--patch`. */
export const patchOptions = { 'auto-advance': flag(), 'inter-hunk-context': valued(), unified: valued('U') }
