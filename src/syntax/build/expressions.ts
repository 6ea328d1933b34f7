import type * as Ast from '../nodes/index.ts'
import { unparsed } from './shared.ts'

type Arithmetic = Ast.ArithmeticExpression

export function binary<Binary extends Ast.TestBinary | Ast.TestLogical | Ast.ArithmeticBinary>(
  kind: Binary['kind'],
  start: number,
  end: number,
  children: readonly unknown[],
): Binary {
  return { kind, start, end, operator: children[1], left: children[0], right: children[2] } as Binary
}

export function unary(
  start: number,
  end: number,
  children: [string, Arithmetic] | [Arithmetic, string],
): Ast.ArithmeticUnary {
  const postfix = typeof children[1] === 'string'
  const operator = children[postfix ? 1 : 0] as string
  return { kind: 'arithmetic-unary', start, end, operator, postfix, operand: children[postfix ? 0 : 1] as Arithmetic }
}

export function variable(start: number, end: number, children: [Ast.Text, Ast.Word?]): Ast.ArithmeticVariable {
  return { kind: 'arithmetic-variable', start, end, name: children[0].value, index: children[1] ?? null }
}

/** Without a `:` the last child is the empty fault that stands for the missing alternative. */
export function conditional(
  start: number,
  end: number,
  children: readonly (Arithmetic | string)[],
): Ast.ArithmeticConditional {
  const [condition, consequent, alternative] = children.filter((child) => typeof child !== 'string')
  return {
    kind: 'arithmetic-conditional',
    start,
    end,
    condition: condition!,
    consequent: consequent!,
    alternative: alternative!,
  }
}

export function fault(source: string, start: number, end: number, children: Ast.Unparsed['parts']): Ast.Unparsed {
  return unparsed(
    source,
    start,
    end,
    children.filter((child) => child.kind !== 'text'),
  )
}
