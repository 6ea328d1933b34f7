import {
  applyEdits,
  type Command,
  lastOption,
  literalOf,
  type Parameter,
  parseOptions,
  type Word,
} from '../../ast-exports.ts'
import type { LintRule, LintViolation, Snippet } from '../rule.ts'
import { invocationIn, wordsNaming, flatPartsOf } from './shared.ts'
import { hasFallback, nonEmptyVariables } from './non-empty-variables.ts'

const isRm = (program: string) => program === 'rm'
const mayBeRecursive = (word: Word): boolean => /-[^-]*r/i.test(literalOf(word) ?? word.text)

export const unguardedRm: LintRule = {
  id: 'unguarded-rm',
  level: 'warning',
  check(code) {
    const { script, source } = code
    let isNonEmpty: ReturnType<typeof nonEmptyVariables> | undefined
    const isAtRisk = (word: Word): boolean => {
      const variable = leadingFolder(word)
      if (!variable || hasFallback(variable)) return false
      return !(isNonEmpty ??= nonEmptyVariables(script, source))(variable.name, word.start)
    }
    return code.commands
      .filter((command) => command.words.some(mayBeRecursive) && wordsNaming(isRm, command).length > 0)
      .filter(({ words }) => words.some(isAtRisk))
      .flatMap((command) => recursiveTargets(command, code).filter(isAtRisk))
      .map((word) => violationAt(word, leadingFolder(word)!, source))
  },
}

function recursiveTargets(command: Command, code: Snippet): readonly Word[] {
  const rm = invocationIn(command, isRm, code)
  const parsed = rm && parseOptions(rm.args, { recursive: { short: 'rR' } }, { abbreviations: true })
  if (!parsed || !lastOption(parsed, 'recursive')) return []
  const operands = new Set(parsed.operands.map(({ start }) => start))
  return command.words.filter(({ start }) => operands.has(start))
}

/** The `$x` of `$x/...` */
function leadingFolder(word: Word): Parameter | undefined {
  const [first, second] = flatPartsOf(word)
  const isFolder =
    first?.kind === 'parameter' && second !== undefined && 'value' in second && second.value.startsWith('/')
  return isFolder ? first : undefined
}

function violationAt({ start, end }: Word, variable: Parameter, source: string): LintViolation {
  const { name, operator, prefix, index } = variable
  const isPlain = operator === null && prefix === null && index === null
  const fix = applyEdits(source, [{ start: variable.start, end: variable.end, text: `\${${name}:?}` }], { start, end })
  const message = {
    en: `If $${name} is empty, this path starts at the root of the disk. \${${name}:?} stops the script instead.`,
    zh: `若 $${name} 为空，此路径将从磁盘根目录开始。写成 \${${name}:?} 可在此时中止脚本。`,
  }
  return { start, end, message, ...(isPlain && { fix }) }
}
