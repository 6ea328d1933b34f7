import { lastOption, parseOptions } from '../../analysis/index.ts'
import type { Command, Parameter, Word } from '../../syntax/nodes/index.ts'
import { walk } from '../../syntax/walk.ts'
import { assurances, hasFallback } from '../assurances.ts'
import { invocationIn } from '../invocation.ts'
import type { LintRule, Problem } from '../rule.ts'
import type { ParsedSnippet } from '../snippet.ts'
import { flatPartsOf } from '../word-parts.ts'

/** An `rm` with a variable and then a slash later on its line, or on a line that continues it. */
const MAY_APPLY = /\brm\b(?:.|(?<=\\)\n){0,1000}?\$[^\s/]{1,200}\//i

export const unguardedRm: LintRule = {
  id: 'unguarded-rm',
  level: 'warning',
  check(code) {
    const { script, source } = code
    if (!MAY_APPLY.test(source)) return []
    let isAssured: ReturnType<typeof assurances> | undefined
    const problems: Problem[] = []
    walk(script, (node) => {
      if (
        node.kind !== 'command' ||
        !node.words.some(({ text }) => /\brm\b/i.test(text)) ||
        !node.words.some(leadingFolder)
      )
        return
      for (const word of recursiveTargets(node, code)) {
        const variable = leadingFolder(word)
        if (!variable || hasFallback(variable)) continue
        isAssured ??= assurances(script, source)
        if (!isAssured(variable.name, word.start)) problems.push(problemOf(word, variable, source))
      }
    })
    return problems
  },
}

function recursiveTargets(command: Command, code: ParsedSnippet): readonly Word[] {
  const rm = invocationIn(command, ['rm'], code)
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

function problemOf({ start, end }: Word, variable: Parameter, source: string): Problem {
  const { name, operator, prefix, index } = variable
  const isPlain = operator === null && prefix === null && index === null
  const fix = `${source.slice(start, variable.start)}\${${name}:?}${source.slice(variable.end, end)}`
  const message = {
    en: `If $${name} is empty, this path starts at the root of the disk. \${${name}:?} stops the script instead.`,
    zh: `若 $${name} 为空，此路径将从磁盘根目录开始。写成 \${${name}:?} 可在此时中止脚本。`,
  }
  return { start, end, message, ...(isPlain && { fix }) }
}
