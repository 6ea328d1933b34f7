import type * as Ast from '../nodes/index.ts'
import { copy, type Draft, NONE, word } from './shared.ts'

type Block = readonly Ast.Statement[]

export function commandOfWords(start: number, end: number, words: readonly Ast.Word[]): Ast.Command {
  return { kind: 'command', start, end, assignments: NONE, words, redirects: NONE }
}

type CommandChild = Ast.Assignment | Ast.Word | Ast.Redirect

export function command(
  start: number,
  end: number,
  stack: readonly CommandChild[],
  from: number,
  to: number,
): Ast.Command {
  let at = from
  while (at < to && stack[at]!.kind === 'assignment') at++
  const firstWord = at
  while (at < to && stack[at]!.kind === 'word') at++
  const firstRedirect = at
  while (at < to && stack[at]!.kind === 'redirect') at++
  if (at < to) return command(start, end, inUsualOrder(stack.slice(from, to)), 0, to - from)

  const assignments = firstWord === from ? NONE : (copy(stack, from, firstWord) as Ast.Assignment[])
  const words = copy(stack, firstWord, firstRedirect) as Ast.Word[]
  const redirects = firstRedirect === to ? NONE : (copy(stack, firstRedirect, to) as Ast.Redirect[])
  return { kind: 'command', start, end, assignments, words, redirects }
}

/** A redirect may stand anywhere in a command. */
const inUsualOrder = (children: readonly CommandChild[]): CommandChild[] => [
  ...children.filter((child) => child.kind !== 'redirect'),
  ...children.filter((child) => child.kind === 'redirect'),
]

/** The children are commands with an operator between each two. The commands are closed up on the stack to be copied. */
export function chain<Chain extends Ast.Pipeline | Ast.AndOr>(
  kind: Chain['kind'],
  start: number,
  end: number,
  stack: unknown[],
  from: number,
  to: number,
): Chain {
  const count = (to - from - 1) >> 1
  const operators = [stack[from + 1]]
  for (let at = 0; at < count; at++) {
    operators[at] = stack[from + 2 * at + 1]
    stack[from + at + 1] = stack[from + 2 * at + 2]
  }
  return { kind, start, end, commands: copy(stack, from, from + count + 1), operators } as unknown as Chain
}

export function timed(start: number, end: number, children: readonly (Ast.Statement | string)[]): Ast.Timed {
  const body = children.find((child) => typeof child !== 'string') ?? null
  return { kind: 'time', start, end, posix: typeof children[0] === 'string', body }
}

export function redirected(end: number, [body, ...redirects]: [Draft<Ast.Compound>, ...Ast.Redirect[]]): Ast.Compound {
  body.end = end
  body.redirects = redirects
  return body as Ast.Compound
}

/** In zsh, any statement can be a function's body: `f() a`. It is put in a group. */
export function functionBody(body: Ast.Compound | [Ast.Statement]): Ast.Compound {
  return Array.isArray(body) ? { kind: 'group', start: body[0].start, end: body[0].end, body, redirects: NONE } : body
}

export function anonymousFunction(
  source: string,
  start: number,
  end: number,
  [group, ...rest]: [Ast.Group, ...(Ast.Word | Ast.Redirect)[]],
): Ast.FunctionDefinition {
  const body = { ...group, end, redirects: rest.filter((child) => child.kind === 'redirect') }
  const args = rest.filter((child) => child.kind === 'word')
  return { kind: 'function', start, end, name: word(source, start, start, NONE), body, args }
}

export function branch(start: number, end: number, [condition, body]: [Block, Block]): Ast.Branch {
  return { kind: 'branch', start, end: body.at(-1)?.end ?? end, condition, body }
}

export function ifStatement(start: number, end: number, children: (Ast.Branch | Block)[]): Ast.If {
  const otherwise = Array.isArray(children.at(-1)) ? (children.pop() as Block) : NONE
  return { kind: 'if', start, end, branches: children as Ast.Branch[], otherwise, redirects: NONE }
}

export function forStatement(
  source: string,
  start: number,
  end: number,
  children: (Ast.Word | Ast.Word[] | Block)[],
): Ast.For {
  const keyword = source[start] === 'f' ? 'for' : 'select'
  const body = children.pop() as Block
  const items = Array.isArray(children.at(-1)) ? (children.pop() as Ast.Word[]) : null
  const [variable, ...moreVariables] = children as [Ast.Word, ...Ast.Word[]]
  const node: Ast.For = { kind: 'for', start, end, keyword, variable, items, body, redirects: NONE }
  return moreVariables.length === 0 ? node : { ...node, moreVariables }
}

/** The children are the clauses that are present, a `null` for each `;`, and the body. */
export function arithmeticFor(
  start: number,
  end: number,
  children: (Ast.ArithmeticExpression | null | Block)[],
): Ast.ArithmeticFor {
  const body = children.pop() as Block
  const clauses = children as (Ast.ArithmeticExpression | null)[]
  const initial = clauses[0] ?? null
  const condition = clauses[clauses.indexOf(null) + 1] ?? null
  const update = clauses.at(-1) ?? null
  return { kind: 'arithmetic-for', start, end, initial, condition, update, body, redirects: NONE }
}

export function caseItem(
  start: number,
  end: number,
  children: readonly (Ast.Word | Ast.Statement | string)[],
): Ast.CaseItem {
  const patterns: Ast.Word[] = []
  const body: Ast.Statement[] = []
  for (const child of children) {
    if (typeof child === 'string') continue
    if (child.kind === 'word') patterns.push(child)
    else body.push(child)
  }
  const last = children[children.length - 1]
  const terminator = typeof last === 'string' ? (last as Ast.CaseItem['terminator']) : null
  return { kind: 'case-item', start, end: terminator ? end : (body.at(-1)?.end ?? end), patterns, body, terminator }
}
