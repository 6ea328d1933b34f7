import { declaresVariables, type Node, type Script, visit, type Word, type WordPart } from '../../ast-exports.ts'
import { getOrInsert } from '../../text/get-or-insert.ts'
import { flatPartsOf } from './shared.ts'

/** The shell, the system or the CI runner always fills these in. */
const ALWAYS_SET =
  /^(?:HOME|PWD|GITHUB_WORKSPACE|GITHUB_ACTION_PATH|RUNNER_TEMP|RUNNER_TOOL_CACHE|CI_PROJECT_DIR|_{2,}|[$0])$/
const PRINTS_A_PATH = /\b(?:mktemp|pwd|dirname|realpath|readlink)\b/
const PRINTS_A_VARIABLE = /^(?:\$\(|`)\s*echo\s+"?\$\{?(\w+)/
const EMPTINESS_TESTS = new Set(['-n', '-z', '-d', '-e'])

/**
 * Returns a function that tells whether a script has done anything, before an offset, to make sure that a variable
 * holds something. It errs toward yes: a script that takes care should not be told off.
 */
export function nonEmptyVariables(script: Script, source: string): (name: string, offset: number) => boolean {
  const testedAt = new Map<string, number>()
  const assigned = new Map<string, (readonly WordPart[])[]>()
  const test = (name: string, { start }: Node): void =>
    void testedAt.set(name, Math.min(start, testedAt.get(name) ?? start))
  const assign = (name: string, parts: readonly WordPart[]) => getOrInsert(assigned, name, () => []).push(parts)

  /** The `"$x"` of `[ -n "$x" ]`, `[[ -d $x ]]` or `test "$x"`. */
  function testWord(word: Word): void {
    const [first, ...rest] = flatPartsOf(word)
    if (first?.kind === 'parameter' && rest.length === 0) test(first.name, word)
  }

  function declare(word: Word): void {
    const [first, ...rest] = flatPartsOf(word)
    const [, name, head] = (first?.kind === 'text' && /^(\w+)=(.*)/s.exec(first.value)) || []
    if (name) assign(name, head ? [first!] : rest)
  }

  visit(script, {
    parameter(node) {
      if (node.operator === ':?' || node.operator === ':=') test(node.name, node)
    },
    for: (node) => test(node.variable.text, node),
    assignment: ({ name, value }) => assign(name, value?.kind === 'word' ? flatPartsOf(value) : []),
    'test-unary'({ operator, operand }) {
      if (EMPTINESS_TESTS.has(operator)) testWord(operand)
    },
    test({ expression }) {
      if (expression.kind === 'word') testWord(expression)
    },
    command({ words }) {
      const name = words[0]?.text ?? ''
      if (name === '[' || name === 'test') words.forEach(testWord)
      else if (declaresVariables(name)) words.forEach(declare)
    },
  })

  function isNonEmpty(name: string, offset: number, depth = 0): boolean {
    if (ALWAYS_SET.test(name) || (testedAt.get(name) ?? Infinity) < offset) return true
    return depth < 3 && (assigned.get(name) ?? []).some((parts) => parts.some((part) => isFilled(part, offset, depth)))
  }

  function isFilled(part: WordPart, offset: number, depth: number): boolean {
    if (part.kind === 'substitution') {
      const code = source.slice(part.start, part.end)
      const printed = PRINTS_A_VARIABLE.exec(code)?.[1]
      return PRINTS_A_PATH.test(code) || (printed !== undefined && isNonEmpty(printed, offset, depth + 1))
    }
    if (part.kind === 'parameter') return hasFallback(part) || isNonEmpty(part.name, offset, depth + 1)
    return !('value' in part) || part.value !== ''
  }

  return isNonEmpty
}

/** `${x:?}` stops the script when `x` is empty, and `${x:-dir}` puts something in its place. */
export const hasFallback = ({ operator, operand }: Extract<WordPart, { kind: 'parameter' }>): boolean =>
  operator === ':?' || ((operator === ':-' || operator === ':=') && operand !== null)
