import type { Command, Word } from '../../syntax/nodes/index.ts'
import type { StoredCode } from '../state/context.ts'
import type { ShellState } from '../state/shell-state.ts'
import { argumentOf, templateOf } from '../value.ts'
import { runScript } from './subshell.ts'

export function findAlias(shell: ShellState, name: Word | undefined): StoredCode | undefined {
  if (!name || !shell.hasOwnPrograms || shell.rare.aliases.isEmpty) return undefined
  const cell = shell.rare.aliases.find(shell.ownKey(name.text))
  if (!cell || shell.context.expandingAliases.includes(name.text)) return undefined
  const alias = shell.paths.pick(cell)
  if (!alias || sharesLine(shell, alias, name)) return undefined
  // A terminal expands aliases without being told to, and a script does not.
  return shell.isOn('expand_aliases') || shell.paths.choose(2) === 1 ? alias : undefined
}

export function runAlias(shell: ShellState, node: Command, alias: StoredCode): void {
  const texts = node.words.map((word) => word.text)
  const expandingAliases = [...shell.context.expandingAliases, texts[0]!]
  // An alias that ends in a blank, such as `sudo='sudo '`, lets the next word be one too.
  for (let nth = 0, found: StoredCode | undefined = alias; found; nth++) {
    texts[nth] = templateOf(found.code)
    found = texts[nth]!.endsWith(' ') ? findAlias(shell, node.words[nth + 1]) : undefined
  }
  shell.within({ expandingAliases }, () => runScript(shell, argumentOf(texts.join(' '), shell.spanOf(node))))
}

/** Bash reads a whole line before it runs any of it, so an alias has no effect on the line that defines it. */
function sharesLine(shell: ShellState, { code, origin }: StoredCode, use: Word): boolean {
  if (origin !== shell.context.origin || origin.offset === undefined) return false
  const between = shell.source.slice(code.end, shell.spanOf(use).start)
  const lineEnd = between.indexOf('\n')
  shell.budget.spendOnText(lineEnd === -1 ? between.length : lineEnd)
  return lineEnd === -1
}
