import type { Node, Script, Word } from '../syntax/nodes/index.ts'
import { walk } from '../syntax/walk.ts'
import { approximateText } from './prefilter.ts'
import { factsOf, HARMLESS_VARIABLE } from './programs/facts.ts'
import { opensFile } from './run/redirects.ts'
import { hasGap, prefixOf } from './template.ts'

/**
 * Whether the tree alone shows that a script changes no file, index or ref. It says no when in doubt. It trusts that
 * names such as `ls` mean the usual programs, and that the pagers and filters in git's settings only read.
 */
export function isReadOnly(script: Script): boolean {
  let readOnly = script.errors.length === 0
  walk(script, (node) => (readOnly &&= onlyReads(node)))
  return readOnly
}

/** Arithmetic, subscripts and indirection are refused because they run any `$(...)` that a variable holds. */
function onlyReads(node: Node): boolean {
  switch (node.kind) {
    case 'command':
      return commandOnlyReads(node.words)
    case 'redirect':
      return typeof node.descriptor !== 'string' && (node.operator === '<' || !opensFile(node))
    case 'assignment':
      return !node.index && HARMLESS_VARIABLE.test(node.name)
    case 'for':
      return [node.variable, ...(node.moreVariables ?? [])].every(({ text }) => HARMLESS_VARIABLE.test(text))
    case 'parameter':
      return (
        !node.index &&
        !/[eP~%]/.test(node.flags ?? '') &&
        node.prefix !== '!' &&
        !/^(?::?=|[:@])$/.test(node.operator ?? '')
      )
    case 'test-unary':
    case 'test-binary':
      return !/^-(?:v|eq|ne|[lg][te])$/.test(node.operator)
    case 'extglob':
      // Some of zsh's glob qualifiers run code: `*(e:…:)` and `*(+name)`.
      return node.operator !== '' || node.parts.every((part) => part.kind === 'text' && !/[e+]/.test(part.value))
    case 'unparsed':
    case 'repeat':
    case 'coproc':
    case 'keyed-element':
      return false
    default:
      return !node.kind.startsWith('arithmetic')
  }
}

function commandOnlyReads(words: readonly Word[]): boolean {
  const { readOnly } = words[0] ? factsOf(words[0].text) : { readOnly: true }
  if (typeof readOnly !== 'function') return readOnly === true
  const args = words.slice(1).map(approximateText)
  // What an expansion or a leading `*` gives could be any option.
  return args.every((text) => !hasGap(text) || /^[^-]/.test(prefixOf(text))) && readOnly(args)
}
