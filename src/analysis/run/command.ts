import type { Command, Word } from '../../syntax/nodes/index.ts'
import { partsOf } from '../../syntax/words.ts'
import { expandArguments, expandText } from '../expand/words.ts'
import { arrayArgument, DECLARATIONS } from '../programs/declarations.ts'
import type { Shell, StoredCode } from '../state/shell.ts'
import { type Argument, argumentOf, templateOf } from '../value.ts'
import { expandArray, runAssignment, withAssignments } from './assignments.ts'
import { callFunction, findFunction } from './functions.ts'
import { redirect } from './redirects.ts'
import { runScript } from './subshell.ts'

const ASSIGNMENT_START = /^[A-Za-z_]\w*(?:\[[^\]]*\])?\+?=/

export function runCommand(shell: Shell, node: Command): void {
  const { descriptors } = shell
  const alias = findAlias(shell, node)
  const argv = alias ? [] : expandCommand(shell, node.words)
  if (!alias && argv.length === 0) {
    // The status is that of the last substitution, if there is one.
    if (!node.assignments.some(({ value }) => value?.kind === 'word' && value.text.includes('$?'))) shell.status = 'yes'
    for (const assignment of node.assignments) runAssignment(shell, assignment)
    if (node.words.length > 0) shell.status = 'maybe'
    redirect(shell, node.redirects)
  } else {
    redirect(shell, node.redirects)
    withAssignments(shell, node.assignments, () => (alias ? runAlias(shell, node, alias) : dispatch(shell, node, argv)))
  }
  const keepsRedirects = argv.length === 1 && templateOf(argv[0]!) === 'exec'
  if (node.redirects.length > 0 && !keepsRedirects) shell.descriptors = descriptors
}

function dispatch(shell: Shell, node: Command, argv: readonly Argument[]): void {
  const name = templateOf(argv[0]!)
  const definition = findFunction(shell, name)
  if (definition) callFunction(shell, name, definition, argv.slice(1))
  else shell.start(argv, shell.spanOf(node))
  shell.variables.reset('_', templateOf(argv.at(-1)!))
}

function expandCommand(shell: Shell, words: readonly Word[]): Argument[] {
  const argv: Argument[] = []
  const declares = words.length > 1 && Object.hasOwn(DECLARATIONS, words[0]!.text)
  for (const word of words) {
    if (declares && ASSIGNMENT_START.test(word.text)) argv.push(expandDeclaration(shell, word))
    else expandArguments(shell, word, argv)
  }
  return argv
}

/** After `export` and its relatives, `name=value` is not split, and the value may be an array. */
function expandDeclaration(shell: Shell, word: Word): Argument {
  const parts = partsOf(word)
  const last = parts.at(-1)!
  const span = shell.spanOf(word)
  if (last.kind !== 'array') return argumentOf(expandText(shell, word), span)
  return arrayArgument(
    argumentOf(expandText(shell, { ...word, parts: parts.slice(0, -1) }), span),
    expandArray(shell, last),
  )
}

function findAlias(shell: Shell, { words: [name] }: Command): StoredCode | undefined {
  const cell = name && shell.aliases.find(shell.ownKey(name.text))
  const alias = cell && !shell.context.expandingAliases.includes(name.text) ? shell.chooser.pick(cell) : undefined
  if (!alias) return undefined
  // Bash reads a whole line before it runs any of it, so an alias has no effect on the line that defines it.
  const { start } = shell.spanOf(name!)
  const lineEnd = shell.source.indexOf('\n', alias.code.end)
  shell.budget.spendOnText((lineEnd === -1 ? shell.source.length : lineEnd) - alias.code.end)
  const placed = alias.origin === shell.context.origin && alias.origin.offset !== undefined
  if (placed && (lineEnd === -1 || start < lineEnd)) return undefined
  // A terminal expands aliases without being told to, and a script does not.
  return shell.isOn('expand_aliases') || shell.chooser.choose(2) === 1 ? alias : undefined
}

function runAlias(shell: Shell, node: Command, { code }: StoredCode): void {
  const [name, ...rest] = node.words.map((word) => word.text)
  const expandingAliases = [...shell.context.expandingAliases, name!]
  const text = [templateOf(code), ...rest].join(' ')
  shell.within({ expandingAliases }, () => runScript(shell, argumentOf(text, shell.spanOf(node))))
}
