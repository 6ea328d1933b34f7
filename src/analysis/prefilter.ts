// The one shortcut: a look at the tree that proves, for most commands, that the interpreter would find nothing.
import type { Command, Node, Redirect, Script, Statement, Word, WordPart } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { literalOf } from '../syntax/words.ts'
import { LIMITS } from './budget.ts'
import { inertTextOf } from './expand/inert.ts'
import { programOf } from './path.ts'
import { effectsOf } from './programs/index.ts'
import { ONE_ARGUMENT, type EffectSummary } from './programs/model.ts'
import type { ProgramSet, ResolveOptions } from './resolution.ts'
import { opensFile } from './run/redirects.ts'
import { mayBeProjectScript } from './scripts/on-disk.ts'
import { ANYTHING, hasGap, type Template } from './template.ts'

const LOWER_A = 0x61
const LOWER_Z = 0x7a
const HYPHEN = 0x2d
/** `/dev/stdin` or `/dev/fd/3`: a script there comes from a pipe, so no write to a file shows it. */
const DESCRIPTOR_NAME = /(?:^|\/)(?:std\w+|\d+)[/.]*$/
/** What can turn one word into several: a brace other than `{}`, or a gap. */
const MAY_MULTIPLY = /\{(?!\})|\uFDD0/
/** With fewer nodes than this, words and their text aside, a script cannot be nested past the limit. */
const MAX_NODES = LIMITS.nesting / 2

/** Whether a command that names one of the wanted programs is plainly of no interest, as `git status` is. */
type IsIdle = (words: readonly Word[]) => boolean

/**
 * Whether the analysis might find one of `programs`, an unknown program, unreadable text or too deep a nesting.
 * It looks at the tree and never at the text, and says no only when every command is named by a literal word that is
 * neither wanted nor able to run anything but other such commands.
 */
export function mayRun(script: Script, programs: ProgramSet, isIdle?: IsIdle, followsScripts = true): boolean {
  const prefilter = new Prefilter(programs, isIdle)
  prefilter.check(script.body)
  // A file that is not followed on disk is opened only if the same call wrote it.
  return !prefilter.clear || (followsScripts && prefilter.opensScript) || (prefilter.runsFile && prefilter.writes)
}

/** The programs that a script must run for `resolve` to have anything to report, or nothing if any may do. */
export function programsThatMatter({ programs, launches, launchers }: ResolveOptions): ProgramSet | undefined {
  if (!programs || !launches) return programs
  return launchers && { has: (name) => programs.has(name) || launchers.has(name) }
}

/** Whether a statement plainly runs none of `programs` and no file, and defines no function. */
export function isSelfContained(statement: Statement, programs: ProgramSet): boolean {
  const prefilter = new Prefilter(programs)
  prefilter.check([statement])
  return prefilter.clear && !prefilter.runsFile && !prefilter.opensScript && !prefilter.definesFunction
}

class Prefilter {
  /** Nothing so far needs the interpreter. */
  clear = true
  definesFunction = false
  runsFile = false
  /** It may run a script of the project, or of its package.json. */
  opensScript = false
  writes = false
  readonly #programs: ProgramSet
  readonly #isIdle: IsIdle | undefined
  #nodes = 0

  constructor(programs: ProgramSet, isIdle?: IsIdle) {
    this.#programs = programs
    this.#isIdle = isIdle
  }

  check(statements: readonly Statement[]): void {
    for (const statement of statements) {
      // Most scripts are only commands, pipes and chains, for which a full walk would cost more than all the rest.
      if (statement.kind === 'command') this.#checkCommand(statement)
      else if (statement.kind === 'pipeline' || statement.kind === 'and-or') this.check(statement.commands)
      else this.#search(statement)
      if (!this.clear) return
    }
  }

  #checkCommand({ words, assignments, redirects }: Command): void {
    this.#checkWords(words)
    for (const word of words) if (word.parts.length > 0 && hasExpansion(word)) this.#search(word)
    for (const assignment of assignments) this.#search(assignment)
    for (const redirect of redirects) {
      if (redirect.heredoc || hasExpansion(redirect.target)) this.#search(redirect)
      else this.#checkRedirect(redirect)
    }
  }

  #search(root: Node): void {
    walk(root, (node) => {
      if (node.kind === 'word' || node.kind === 'text') return this.clear
      if (node.kind === 'command') this.#checkWords(node.words)
      else if (node.kind === 'redirect') this.#checkRedirect(node)
      else if (node.kind === 'function') this.definesFunction = true
      if (node.kind === 'unparsed' || ++this.#nodes > MAX_NODES) this.clear = false
      return this.clear
    })
  }

  #checkRedirect(redirect: Redirect): void {
    this.writes ||= redirect.operator !== '<' && opensFile(redirect)
  }

  #checkWords(words: readonly Word[]): void {
    const name = words[0]
    if (!name) return
    const isIdle = this.#programs.has(name.text) && this.#isIdle?.(words)
    const summary = isIdle
      ? effectsOf(name.text)
      : isPlainName(name.text)
        ? this.#effectsOf(name.text)
        : this.#effectsOfPath(approximateText(name))
    if (!summary) return
    const effects = words.length < MAX_NODES ? summary(words.slice(1).map(approximateText)) : undefined
    if (!effects || effects.programs?.some((program) => this.#mayDoMore(program))) this.clear = false
    if (effects?.file !== undefined) this.#noteFileRun(effects.file)
    if (effects?.opensScript) this.opensScript = true
    if (effects?.writes) this.writes = true
  }

  /** Whether a program that another starts, with arguments that are unknown here, may do more than run package scripts. */
  #mayDoMore(program: Template): boolean {
    const summary = this.#effectsOfPath(program)
    const effects = summary?.([ANYTHING])
    const onlyOpensScript = effects?.opensScript === true && !effects.programs
    this.opensScript ||= onlyOpensScript
    return summary !== undefined && !onlyOpensScript
  }

  #effectsOfPath(path: Template): EffectSummary | undefined {
    if (isPlainName(path)) return this.#effectsOf(path)
    if (path.includes('/')) this.#noteFileRun(path)
    return this.#effectsOf(hasGap(path) ? undefined : programOf(path))
  }

  #effectsOf(program: string | undefined): EffectSummary | undefined {
    if (program !== undefined && !this.#programs.has(program)) return effectsOf(program)
    this.clear = false
    return undefined
  }

  #noteFileRun(path: Template): void {
    this.runsFile = true
    this.opensScript ||= path !== '' && mayBeProjectScript(path)
    if (hasGap(path) || DESCRIPTOR_NAME.test(path)) this.clear = false
  }
}

function hasExpansion({ parts }: Word): boolean {
  for (const part of parts) {
    if (part.kind === 'double-quoted') {
      for (const inner of part.parts) if (inner.kind !== 'text') return true
    } else if (part.kind !== 'text' && part.kind !== 'single-quoted' && part.kind !== 'escape') return true
  }
  return false
}

/** The text of a word, with a gap for a glob, a tilde or zsh's `=program`. Any other expansion makes all of it a gap. */
export function approximateText(word: Word): Template {
  const inert = inertTextOf(word)
  if (inert !== undefined) return inert
  const literal = literalOf(word)
  if (literal === undefined) return word.parts.every(isOneField) ? ONE_ARGUMENT : ANYTHING
  return MAY_MULTIPLY.test(literal) ? ANYTHING : literal.replace(/\*|^~|^=(?=\w)/g, ANYTHING)
}

const isOneField = (part: WordPart): boolean =>
  part.kind === 'double-quoted' &&
  part.parts.every(
    (inner) => inner.kind !== 'parameter' || !(inner.name === '@' || inner.prefix || inner.index || inner.operator),
  )

/** Whether a word needs no expansion and is already a program's name, as `ls` is. A loop is twice as fast here as a pattern. */
function isPlainName(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if ((code < LOWER_A || code > LOWER_Z) && code !== HYPHEN) return false
  }
  return true
}
