// Links the strings in which a front end saw a slip to the texts that a call publishes. A string may get there through
// a variable, a file or a pipe, so it is known by its words.
import { type Invocation, templateOf } from '../../analysis/index.ts'
import type { PublishedText } from '../../git/published-text.ts'
import { getOrInsert } from '../../text/get-or-insert.ts'
import type { FrontEnd } from '../front-end.ts'
import type { RuleContext } from '../rule.ts'
import { frontEnds, type ShellName } from '../shells.ts'
import type { MangledString } from '../../text/slip.ts'

export interface Suspect {
  readonly string: MangledString
  /** The script that its spans are in. */
  readonly source: string
  /** That script is the command itself, and not one that it hands to another shell. */
  readonly isInCommand: boolean
}

/** Each is compared with every text of every call, so a limit keeps the time linear. */
const MAX_STRINGS = 64

/** A string outside the argument needs this many characters in common with the text. Fewer may be chance. */
const MIN_EVIDENCE = 8

const INNER_SHELLS: Readonly<Record<string, ShellName>> = {
  bash: 'bash',
  dash: 'bash',
  eval: 'bash',
  powershell: 'powershell',
  pwsh: 'pwsh',
  sh: 'bash',
  zsh: 'zsh',
}

const found = new WeakMap<RuleContext, Map<string, readonly MangledString[]>>()

export function suspectsIn(texts: readonly PublishedText[], invocation: Invocation, context: RuleContext): Suspect[] {
  if (!found.has(context)) found.set(context, new Map())
  const search = (source: string, shell: FrontEnd, isInCommand: boolean): Suspect[] =>
    getOrInsert(found.get(context)!, source, () => shell.mangledStrings(source).slice(0, MAX_STRINGS))
      .filter((string) => texts.some((text) => reaches(string, text, isInCommand)))
      .map((string) => ({ string, source, isInCommand }))

  const suspects = search(context.script.source, context.script.frontEnd, true)
  for (let { parent } = invocation; parent; parent = parent.parent) {
    const shell = INNER_SHELLS[parent.program ?? '']
    const script = shell && scriptOf(parent)
    if (script) suspects.push(...search(script, frontEnds[shell](), false))
  }
  return suspects
}

/** Not one that is given arguments, in which `$1` has a value. */
function scriptOf({ args }: Invocation): string | undefined {
  const last = args.at(-1)
  return last && !last.fromDisk ? templateOf(last) : undefined
}

function reaches({ intact, start, end }: MangledString, { value, argument }: PublishedText, sameScript: boolean) {
  // `printf` and `echo -e` replace their escapes and directives on the way.
  const pieces = intact.flatMap((text) => text.split(/\\.|%\w|\n/)).filter((piece) => piece.trim() !== '')
  const text = templateOf(value)
  let from = 0
  for (const piece of pieces) {
    const at = text.indexOf(piece, from)
    if (at === -1) return false
    from = at + piece.length
  }
  const isArgument = sameScript && argument.start <= start && end <= argument.end
  return isArgument || pieces.join('').length >= MIN_EVIDENCE
}
