import type { Command, Word } from '../../syntax/nodes/index.ts'
import { partsOf } from '../../syntax/words.ts'
import { expandArguments, expandDeclared, expandText } from '../expand/words.ts'
import { arrayArgument } from '../programs/declarations.ts'
import { factsOf } from '../programs/facts.ts'
import type { ShellFunction } from '../state/context.ts'
import type { ShellState } from '../state/shell-state.ts'
import { type Argument, argumentOf, templateOf } from '../value.ts'
import { findAlias, runAlias } from './aliases.ts'
import { expandArray, exportAssignments, runAssignment } from './assignments.ts'
import { callFunction, findFunction } from './functions.ts'
import { opensFile, redirect } from './redirects.ts'

const ZSH_MODIFIER = /^(?:noglob|nocorrect|-)$/
const ASSIGNMENT_START = /^[A-Za-z_]\w*(?:\[[^\]]*\])?\+?=/

export function runCommand(shell: ShellState, node: Command): void {
  const { descriptors } = shell
  const alias = findAlias(shell, node.words[0])
  const argv = alias ? [] : shell.isZsh ? expandZshCommand(shell, node.words) : expandCommand(shell, node.words)
  if (!alias && argv.length === 0) {
    // The status is that of the last substitution, if there is one.
    shell.status = 'yes'
    for (const assignment of node.assignments) runAssignment(shell, assignment)
    if (node.words.length > 0) shell.status = 'maybe'
    redirect(shell, node.redirects)
  } else {
    redirect(shell, node.redirects)
    const restore = exportAssignments(shell, node.assignments)
    if (alias) runAlias(shell, node, alias)
    else dispatch(shell, node, argv)
    restore?.()
  }
  if (node.redirects.length === 0) return
  if (shell.status === 'yes' && node.redirects.some(opensFile)) shell.status = 'maybe'
  const keepsRedirects = argv.length === 1 && templateOf(argv[0]!) === 'exec'
  if (!keepsRedirects) shell.descriptors = descriptors
}

function dispatch(shell: ShellState, node: Command, argv: readonly Argument[]): void {
  const name = templateOf(argv[0]!)
  const definition = findFunction(shell, name)
  const { place } = shell
  shell.place = shell.originOf(node)
  if (definition) callFunction(shell, name, definition, argv.slice(1))
  else shell.start(argv, shell.spanOf(node))
  shell.place = place
  shell.log.lastArgument = templateOf(argv[argv.length - 1]!)
}

function expandCommand(shell: ShellState, words: readonly Word[]): Argument[] {
  const argv: Argument[] = []
  const name = words[0]?.text ?? ''
  const declares = words.length > 1 && factsOf(name).declares
  const isArithmetic = name === 'let'
  for (const word of words) {
    if (declares && ASSIGNMENT_START.test(word.text)) argv.push(expandDeclaration(shell, word))
    else if (isArithmetic) argv.push(argumentOf(expandText(shell, word), shell.spanOf(word)))
    else expandArguments(shell, word, argv)
  }
  return argv
}

/** zsh's `noglob` and `nocorrect` are no programs: what follows them may be a builtin or a function. */
function expandZshCommand(shell: ShellState, words: readonly Word[]): Argument[] {
  const first = words.findIndex(
    ({ text }, nth) => !ZSH_MODIFIER.test(text) || ASSIGNMENT_START.test(words[nth + 1]?.text ?? ''),
  )
  if (first <= 0) return expandCommand(shell, words)
  const wasOff = shell.isOn('noglob')
  shell.turn('noglob', wasOff || words.slice(0, first).some(({ text }) => text === 'noglob'))
  const argv = expandCommand(shell, words.slice(first))
  shell.turn('noglob', wasOff)
  return argv
}

/** zsh's `() { body } args` */
export function callAnonymous(shell: ShellState, definition: ShellFunction, words: readonly Word[]): void {
  const args: Argument[] = []
  for (const word of words) expandArguments(shell, word, args)
  callFunction(shell, '(anon)', definition, args)
}

/** After `export` and its relatives, `name=value` is not split, and the value may be an array. */
function expandDeclaration(shell: ShellState, word: Word): Argument {
  const parts = partsOf(word)
  const last = parts.at(-1)!
  const span = shell.spanOf(word)
  if (last.kind !== 'array') return argumentOf(expandDeclared(shell, word), span)
  const start = expandText(shell, { ...word, parts: parts.slice(0, -1) })
  return arrayArgument(argumentOf(start, span), expandArray(shell, last))
}
