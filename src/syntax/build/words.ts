import type * as Ast from '../nodes/index.ts'
import { partsOf } from '../words.ts'
import { type Draft, joinedWord, joinTexts, text, unparsed, word } from './shared.ts'
import { bareParameter, type ParameterFlags, spelling } from './tokens.ts'

export function assignment(start: number, end: number, children: readonly (Ast.Node | string)[]): Ast.Assignment {
  const hasIndex = typeof children[1] !== 'string'
  const value = children[hasIndex ? 3 : 2] as Ast.Word | undefined
  const only = value?.parts.length === 1 ? value.parts[0] : undefined
  return {
    kind: 'assignment',
    start,
    end,
    name: (children[0] as Ast.Text).value,
    index: hasIndex ? (children[1] as Ast.Word) : null,
    operator: children[hasIndex ? 2 : 1] as Ast.Assignment['operator'],
    // With anything after its parenthesis, as in `a=(b)c`, it is a string to Bash.
    value: only?.kind === 'array' ? only : (value ?? null),
  }
}

/** `a[b c]d` with no `=` after it is an ordinary word, and its brackets are text. */
export function subscriptedWord(
  source: string,
  start: number,
  end: number,
  children: (Ast.WordPart | Ast.Word)[],
): Ast.Word {
  const parts = children.flatMap((child) =>
    child.kind === 'word'
      ? [text(child.start - 1, child.start, '['), ...partsOf(child), text(child.end, child.end + 1, ']')]
      : [child],
  )
  return joinedWord(source, start, end, parts)
}

export function extglob(start: number, end: number, [opener, ...parts]: [string, ...Ast.WordPart[]]): Ast.Extglob {
  return { kind: 'extglob', start, end, operator: opener.slice(-1) as Ast.Extglob['operator'], parts: joinTexts(parts) }
}

/** The children of `${...}` are, as far as present: flags, prefix, name or subject, index, operator, operand, separator, second. */
export function parameter(
  source: string,
  start: number,
  end: number,
  children: readonly (Ast.Text | Ast.Word | Ast.Expansion | Ast.DoubleQuoted | ParameterFlags | string)[],
): Ast.Parameter | Ast.Unparsed {
  const node: Draft<Ast.Parameter> = bareParameter(start, end, '')
  let isPastName = false
  let isPastSeparator = false
  for (const child of children) {
    if (typeof child === 'string') {
      if (!isPastName) node.prefix = child as Ast.Parameter['prefix']
      else if (node.operator === null) node.operator = child as Ast.ParameterOperator
      else isPastSeparator = true
    } else if (!('kind' in child)) {
      node.flags = child.flags.replace(/#$/, '')
      if (node.flags !== child.flags) node.prefix = '#'
    } else if (child.kind === 'unparsed') {
      return unparsed(source, start, end, [node.subject ?? [], node.index ?? [], child.parts].flat())
    } else if (child.kind !== 'word') {
      if (child.kind === 'text') node.name = child.value
      else node.subject = child
      isPastName = true
    } else if (node.operator === null) node.index = child
    else if (isPastSeparator) node.second = child
    else node.operand = child
  }
  // `${name:1:}` has a length, of zero, so an empty second operand is not an absent one.
  if (isPastSeparator) node.second ??= word(source, end - 1, end - 1, [])
  return node
}

export function braceSubstitution(start: number, end: number, children: (Ast.Statement | '|')[]): Ast.Substitution {
  const body = children.filter((child) => child !== '|')
  return { kind: 'substitution', start, end, opener: children[0] === '|' ? '${|' : '${', body }
}

/** The redirect of `2>file` has three children, and that of `>file` two. */
export function redirect(
  start: number,
  end: number,
  stack: readonly unknown[],
  from: number,
  to: number,
): Ast.Redirect {
  return {
    kind: 'redirect',
    start,
    end,
    descriptor: to - from === 3 ? (stack[from] as number | string) : null,
    operator: stack[to - 2] as Ast.RedirectOperator,
    target: stack[to - 1] as Ast.Word,
    heredoc: null,
  }
}

/** Bash removes the quotes of a heredoc's delimiter but expands nothing in it: `<<$(a)` runs no command. */
export function withoutExpansions(source: string, parts: readonly Ast.WordPart[]): Ast.WordPart[] {
  return parts.map((part) => {
    if (part.kind === 'double-quoted') return { ...part, parts: withoutExpansions(source, part.parts) as Ast.Text[] }
    return 'value' in part ? part : text(part.start, part.end, spelling(source, part.start, part.end, true))
  })
}
