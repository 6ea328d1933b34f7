import { Kind } from '../kinds.generated.ts'
import type { Node, Parameter, Text, Unparsed } from '../nodes/index.ts'
import { copy, joinedWord, NONE, unparsed, word } from './shared.ts'
import * as statements from './statements.ts'
import * as words from './words.ts'

/**
 * Builds the node for a rule of the grammar from its children, the values on `stack` between `from` and `to`.
 * The grammar guarantees their types, which TypeScript cannot know: `never` passes for whatever each builder declares.
 */
export function buildRule(
  kind: Kind,
  source: string,
  start: number,
  end: number,
  stack: unknown[],
  from: number,
  to: number,
): Node | Node[] {
  // The commonest rules read the stack in place, and keep this function small enough for V8 to inline.
  switch (kind) {
    case Kind.Command:
      return statements.command(start, end, stack as never, from, to)
    case Kind.Pipeline:
    case Kind.List:
      return statements.chain(kind === Kind.List ? 'and-or' : 'pipeline', start, end, stack, from, to)
    case Kind.FileRedirect:
    case Kind.HeredocRedirect:
      return words.redirect(start, end, stack, from, to)
    case Kind.Concatenation:
      return word(source, start, end, copy(stack, from, to) as never)
    case Kind.String:
      return {
        kind: 'double-quoted',
        start,
        end,
        translated: source[start] === '$',
        parts: copy(stack, from, to) as never,
      }
    default:
      return buildFromChildren(kind, source, start, end, copy(stack, from, to) as never)
  }
}

function buildFromChildren(kind: Kind, source: string, start: number, end: number, children: never): Node | Node[] {
  switch (kind) {
    case Kind.Background:
      return { kind: 'background', start, end, body: children[0] }
    case Kind.NegatedCommand:
      return { kind: 'negation', start, end, body: children[1] ?? null }
    case Kind.TimedCommand:
      return statements.timed(start, end, children)
    case Kind.Coprocess:
      return { kind: 'coproc', start, end, name: children[1] ? children[0] : null, body: children[1] ?? children[0] }
    case Kind.FunctionDefinition:
      return { kind: 'function', start, end, name: children[0], body: statements.functionBody(children[1]) }
    case Kind.RedirectedStatement:
      return statements.redirected(end, children)
    case Kind.Block:
    case Kind.WordList:
      return children

    case Kind.Subshell:
      return { kind: 'subshell', start, end, body: children, redirects: NONE }
    case Kind.CompoundStatement:
      return { kind: 'group', start, end, body: children[0], redirects: NONE }
    case Kind.IfStatement:
      return statements.ifStatement(start, end, children)
    case Kind.IfClause:
    case Kind.ElifClause:
      return statements.branch(start, end, children)
    case Kind.WhileStatement: {
      const keyword = source[start] === 'w' ? 'while' : 'until'
      return { kind: 'while', start, end, keyword, condition: children[0], body: children[1], redirects: NONE }
    }
    case Kind.ForStatement:
      return statements.forStatement(source, start, end, children)
    case Kind.CStyleForStatement:
      return statements.arithmeticFor(start, end, children)
    case Kind.CaseStatement:
      return { kind: 'case', start, end, subject: children[0], items: (children as never[]).slice(1), redirects: NONE }
    case Kind.CaseItem:
      return statements.caseItem(start, end, children)
    case Kind.TestCommand:
      return { kind: 'test', start, end, expression: children[0], redirects: NONE }
    case Kind.ArithmeticCommand:
      return { kind: 'arithmetic-command', start, end, expression: children[0] ?? null, redirects: NONE }

    case Kind.Operand:
    case Kind.Pattern:
    case Kind.Offset:
    case Kind.Regex:
      return joinedWord(source, start, end, children)
    case Kind.Subscript:
      return joinedWord(source, start + 1, end - 1, children)
    case Kind.SubscriptedWord:
      return words.subscriptedWord(source, start, end, children)
    case Kind.ExtglobPattern:
      return words.extglob(start, end, children)
    case Kind.VariableAssignment:
      return words.assignment(start, end, children)
    case Kind.Array:
      return { kind: 'array', start, end, elements: children }
    case Kind.KeyedElement:
      return {
        kind: 'keyed-element',
        start,
        end,
        index: children[0],
        operator: children[1],
        value: children[2] ?? null,
      }

    case Kind.Expansion:
      return words.parameter(source, start, end, children)
    case Kind.CommandSubstitution:
      return { kind: 'substitution', start, end, opener: '$(', body: children }
    case Kind.BraceSubstitution:
      return words.braceSubstitution(start, end, children)
    case Kind.ProcessSubstitution:
      return { kind: 'process-substitution', start, end, opener: source[start] === '>' ? '>(' : '<(', body: children }
    case Kind.ArithmeticExpansion:
      return { kind: 'arithmetic', start, end, expression: children[0] ?? null }

    case Kind.UnaryTest:
      return { kind: 'test-unary', start, end, operator: children[0], operand: children[1] }
    case Kind.BinaryTest:
      return { kind: 'test-binary', start, end, operator: children[1], left: children[0], right: children[2] }
    case Kind.LogicalTest:
      return { kind: 'test-logical', start, end, operator: children[1], left: children[0], right: children[2] }
    case Kind.NegatedTest:
      return { kind: 'test-not', start, end, operand: children[1] }
    case Kind.Variable:
      return { kind: 'arithmetic-variable', start, end, name: (children[0] as Text).value, index: children[1] ?? null }
    case Kind.UnaryExpression:
      return { kind: 'arithmetic-unary', start, end, operator: children[0], postfix: false, operand: children[1] }
    case Kind.PostfixExpression:
      return { kind: 'arithmetic-unary', start, end, operator: children[1], postfix: true, operand: children[0] }
    case Kind.BinaryExpression:
      return { kind: 'arithmetic-binary', start, end, operator: children[1], left: children[0], right: children[2] }
    case Kind.TernaryExpression: {
      // Without a `:` the last child is the empty fault that stands for the missing alternative.
      const operands = (children as never[]).filter((child) => typeof child !== 'string')
      const [condition, consequent, alternative] = operands as [never, never, never]
      return { kind: 'arithmetic-conditional', start, end, condition, consequent, alternative }
    }
    case Kind.Unparsed: {
      const parts = (children as Unparsed['parts']).filter((child) => child.kind !== 'text')
      return unparsed(source, start, end, parts)
    }

    case Kind.RepeatStatement:
      return { kind: 'repeat', start, end, count: children[0], body: children[1], redirects: NONE }
    case Kind.AlwaysStatement:
      return { kind: 'group', start, end, body: children, redirects: NONE, always: true }
    case Kind.AnonymousFunction:
      return statements.anonymousFunction(source, start, end, children)
    case Kind.SubscriptedExpansion:
      return { ...(children[0] as Parameter), end, index: children[1] }
    default:
      throw new Error(`wasm/core.wasm does not match this build: it gave a node of kind ${kind}.`)
  }
}
