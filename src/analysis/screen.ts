import type { Command, Node, Redirect, Script, Statement, Word } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { literalOf } from '../syntax/words.ts'
import { LIMITS } from './budget.ts'
import { isInert } from './expand/words.ts'
import { programOf } from './path.ts'
import { reachOf } from './programs/index.ts'
import { opensFile } from './run/redirects.ts'

/** Whether the word has an expansion, inside which a command might stand. */
const hasCode = (word: Word): boolean =>
  word.parts.some((part) => (part.kind === 'double-quoted' ? part.parts.some(isExpansion) : isExpansion(part)))

const isExpansion = (part: object): boolean => !('value' in part)

/**
 * Whether the analysis might find one of `programs`, an unknown program, unreadable text or an exceeded limit.
 * It looks at the tree and never at the text, and says no only when every command is named by a literal word that is
 * neither wanted nor able to run something else.
 */
export function mayRun(script: Script, programs: ReadonlySet<string>): boolean {
  return new Screen(programs).passesAll(script.body) === false
}

class Screen {
  readonly #programs: ReadonlySet<string>
  #passes = true
  #visited = 0
  #runsPath = false
  #writesFile = false

  constructor(programs: ReadonlySet<string>) {
    this.#programs = programs
  }

  passesAll(statements: readonly Statement[]): boolean {
    for (const statement of statements) {
      // Most scripts are only commands, pipes and chains, for which a full walk would cost more than all the rest.
      if (statement.kind === 'command') this.#checkCommand(statement)
      else if (statement.kind === 'pipeline' || statement.kind === 'and-or') this.passesAll(statement.commands)
      else this.#search(statement)
      if (!this.#passes) return false
    }
    return !(this.#runsPath && this.#writesFile)
  }

  #checkCommand(command: Command): void {
    this.#checkName(command.words)
    for (const word of command.words) if (word.parts.length > 0 && hasCode(word)) this.#search(word)
    for (const assignment of command.assignments) this.#search(assignment)
    for (const redirect of command.redirects) {
      if (redirect.heredoc || hasCode(redirect.target)) this.#search(redirect)
      else this.#checkRedirect(redirect)
    }
  }

  #search(root: Node): void {
    walk(root, (node) => {
      if (node.kind === 'command') this.#checkName(node.words)
      else if (node.kind === 'redirect') this.#checkRedirect(node)
      // So few nodes cannot be nested past the limit.
      if (node.kind === 'unparsed' || node.kind === 'function' || ++this.#visited > LIMITS.nesting / 2)
        this.#passes = false
      return this.#passes
    })
  }

  #checkRedirect(redirect: Redirect): void {
    if (redirect.operator[0] !== '<' && opensFile(redirect)) this.#writesFile = true
  }

  #checkName(words: readonly Word[]): void {
    if (words.length === 0) return
    const reach = this.#reachOf(words[0]!)
    if (reach === undefined) return
    const passes =
      reach === 'arguments'
        ? words.length < LIMITS.nesting / 2 &&
          words.every((word) => this.#reachOf(word) !== 'anything' && !isFind(word))
        : reach === 'actions' && words.every((word) => !mayBeAction(word))
    if (!passes) this.#passes = false
  }

  #reachOf(word: Word) {
    const name = isInert(word) ? literalOf(word) : undefined
    const program = name === undefined ? undefined : programOf(name)
    if (program === undefined || this.#programs.has(program)) return 'anything'
    if (name!.includes('/')) this.#runsPath = true
    const reach = reachOf(program)
    if (reach !== 'files') return reach
    this.#writesFile = true
    return undefined
  }
}

const isFind = (word: Word): boolean => reachOf(programOf(literalOf(word) ?? '') ?? '') === 'actions'

function mayBeAction(word: Word): boolean {
  const text = literalOf(word)
  return (
    text === undefined || text.startsWith('-exec') || text.startsWith('-ok') || (text.includes('{') && !isInert(word))
  )
}
