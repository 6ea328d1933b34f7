import type { ArithmeticBinary, ArithmeticExpression, ArithmeticUnary, Word } from '../../syntax/nodes/index.ts'
import { parse } from '../../syntax/parse.ts'
import { assertNever } from '../../text/assert-never.ts'
import { type Answer, answerOf } from '../answer.ts'
import type { ShellState } from '../state/shell-state.ts'
import { NAME } from '../state/variables.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'
import { readElement, writeElement } from './elements.ts'

/** How many times a variable may hold another expression. */
const MAX_INDIRECTIONS = 4
const NUMBER = /^([-+]?)(?:0x([\da-f]+)|(\d+)#([\da-z]+)|(0\d*)|(\d+))$/i

const OPERATIONS: Readonly<Record<string, (a: bigint, b: bigint) => bigint | boolean | undefined>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? undefined : a / b),
  '%': (a, b) => (b === 0n ? undefined : a % b),
  '**': (a, b) => (b < 0n || b > 64n ? undefined : a ** b),
  '<<': (a, b) => a << (b & 63n),
  '>>': (a, b) => a >> (b & 63n),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
}

export const truthOf = (number: number): Answer => (Number.isNaN(number) ? 'maybe' : answerOf(number !== 0))

export const numberText = (number: number): Template => (Number.isNaN(number) ? ANYTHING : String(number))

export function operate(operator: string, a: number, b: number): number {
  if (!Number.isSafeInteger(a) || !Number.isSafeInteger(b)) return NaN
  const result = Number(OPERATIONS[operator]?.(BigInt(a), BigInt(b)))
  return Number.isSafeInteger(result) ? result : NaN
}

export function parseNumber(text: string): number {
  const [, sign, hexadecimal, base, digits, octal, decimal] = NUMBER.exec(text) ?? []
  const radix = hexadecimal ? 16 : octal ? 8 : Number(base ?? 10)
  const number = parseInt(hexadecimal ?? digits ?? octal ?? decimal ?? '', radix)
  return Number.isSafeInteger(number) ? (sign === '-' ? 0 - number : number) : NaN
}

/** Evaluates arithmetic, with `NaN` for an unknown number. */
export class Calculator {
  #indirections = 0
  readonly shell: ShellState
  readonly expand: (shell: ShellState, word: Word) => Template

  constructor(shell: ShellState, expand: (shell: ShellState, word: Word) => Template) {
    this.shell = shell
    this.expand = expand
  }

  evaluateText(expression: Template): number {
    const text = expression.trim()
    if (text === '' || NUMBER.test(text)) return text === '' ? 0 : parseNumber(text)
    // Text that is only now read as arithmetic is not trusted with expansions: its nodes have no place in the source.
    if (hasGap(text) || /[$`]/.test(text) || this.#indirections === MAX_INDIRECTIONS) return NaN
    if (!this.shell.budget.affordsText(16 * text.length)) return NaN
    this.#indirections++
    const result = NAME.test(text)
      ? this.evaluateText(this.shell.variables.text(text) ?? '')
      : this.#parseAndEvaluate(text)
    this.#indirections--
    return result
  }

  /** The key that a subscript gives: itself for an associative array, and otherwise its value as arithmetic. */
  keyOf(name: string, subscript: Template): Template {
    if (this.shell.variables.has(name, 'A')) return subscript
    const index = this.evaluateText(subscript)
    // zsh counts from 1.
    return numberText(index > 0 && this.shell.isZsh && !this.shell.isOn('ksharrays') ? index - 1 : index)
  }

  evaluate(node: ArithmeticExpression | null): number {
    if (!node) return 0
    this.shell.descend()
    this.shell.budget.spendOnItems(1)
    const result = this.#evaluateNode(node)
    this.shell.nesting--
    return result
  }

  #parseAndEvaluate(text: string): number {
    const [command] = parse(`((${text}))`).body
    return command?.kind === 'arithmetic-command' ? this.evaluate(command.expression) : NaN
  }

  #evaluateNode(node: ArithmeticExpression): number {
    switch (node.kind) {
      case 'arithmetic-number':
        return parseNumber(node.text)
      case 'arithmetic-variable':
      case 'word':
        return this.#placeOf(node).read()
      case 'arithmetic-unary':
        return this.#evaluateUnary(node)
      case 'arithmetic-binary':
        return isAssignment(node) ? this.#assign(node) : this.#evaluateChain(node)
      case 'arithmetic-conditional': {
        const condition = this.evaluate(node.condition)
        if (!Number.isNaN(condition)) return this.evaluate(condition ? node.consequent : node.alternative)
        return this.#maybeRun(node.consequent, node.alternative)
      }
      case 'unparsed':
        for (const part of node.parts) {
          if (part.kind.startsWith('arithmetic-') || part.kind === 'word') this.evaluate(part as ArithmeticExpression)
          else this.expand(this.shell, { ...node, kind: 'word', parts: [part as Word['parts'][number]] })
        }
        return NaN
      default:
        return assertNever(node)
    }
  }

  #evaluateUnary({ operator, operand, postfix }: ArithmeticUnary): number {
    if (operator === '++' || operator === '--') {
      const place = this.#placeOf(operand)
      const old = place.read()
      const changed = place.write(operate(operator[0]!, old, 1))
      return postfix ? old : changed
    }
    const value = this.evaluate(operand)
    if (operator === '!') return operate('==', value, 0)
    return operator === '~' ? operate('^', value, -1) : operate(operator, 0, value)
  }

  /** `1 + 2 + 3` leans left without looking nested, so it is walked in a loop. */
  #evaluateChain(node: ArithmeticBinary): number {
    const chain = [node]
    for (let left = node.left; left.kind === 'arithmetic-binary' && !isAssignment(left); left = left.left)
      chain.push(left)
    let value = this.evaluate(chain.at(-1)!.left)
    for (const { operator, right } of chain.reverse()) {
      if (operator === ',') value = this.evaluate(right)
      else if (operator !== '&&' && operator !== '||') value = operate(operator, value, this.evaluate(right))
      else if (Number.isNaN(value)) value = this.#maybeRun(right)
      else value = operate('!=', (operator === '&&') === (value !== 0) ? this.evaluate(right) : value, 0)
    }
    return value
  }

  #assign({ operator, left, right }: ArithmeticBinary): number {
    const place = this.#placeOf(left)
    if (operator === '=') return place.write(this.evaluate(right))
    return place.write(operate(operator.slice(0, -1), place.read(), this.evaluate(right)))
  }

  #maybeRun(...nodes: ArithmeticExpression[]): number {
    for (const node of nodes) this.shell.maybeRun(() => this.evaluate(node))
    return NaN
  }

  #placeOf(node: ArithmeticExpression): { read: () => number; write: (value: number) => number } {
    const { shell } = this
    const name =
      node.kind === 'arithmetic-variable' ? node.name : node.kind === 'word' ? this.expand(shell, node) : ANYTHING
    // The text of `$x` is pasted in, so one with an operator would regroup the expression around it.
    if (!NAME.test(name)) return { read: () => parseNumber(name.trim() || '0'), write: () => NaN }
    const key =
      node.kind === 'arithmetic-variable' && node.index ? this.keyOf(name, this.expand(shell, node.index)) : undefined
    return {
      read: () => this.evaluateText(readElement(shell, name, key) ?? ''),
      write(value) {
        writeElement(shell, name, key, numberText(value))
        return value
      },
    }
  }
}

const isAssignment = ({ operator }: ArithmeticBinary): boolean => operator.endsWith('=') && !(operator in OPERATIONS)
