import { lastOption, parseOptions, type Argument, type Invocation } from '../../analysis/index.ts'
import type { Parameter, Script, Word } from '../../syntax/nodes/index.ts'
import { walk } from '../../syntax/walk.ts'
import { assurances, hasFallback } from '../assurances.ts'
import type { LintRule, Problem } from '../rule.ts'
import { flatPartsOf } from '../word-parts.ts'

/** An `rm` with a variable and then a slash later on its line, or on a line that continues it. */
const MAY_APPLY = /\brm\b(?:.|(?<=\\)\n){0,2000}?\$[^\s/]{1,200}\//i

export const unguardedRm: LintRule = {
  id: 'unguarded-rm',
  level: 'warning',
  check({ script, source, invocations }) {
    if (!MAY_APPLY.test(source)) return []
    const paths = variablePaths(script)
    if (paths.length === 0) return []
    const isAssured = assurances(script, source)
    const unguarded = paths.filter(
      ({ variable }) => !hasFallback(variable) && !isAssured(variable.name, variable.start),
    )
    if (unguarded.length === 0) return []

    const targets = new Set(
      invocations()
        .flatMap(recursiveTargets)
        .filter(mayStartAtRoot)
        .map(({ start }) => start),
    )
    return unguarded
      .filter(({ word }) => targets.has(word.start))
      .map(({ word, variable }) => problemOf(word, variable, source))
  },
}

/** Each word of the form `$x/...` in a command that mentions `rm`. */
function variablePaths(script: Script): { word: Word; variable: Parameter }[] {
  const words: Word[] = []
  walk(script, (node) => {
    if (node.kind === 'command' && node.words.some(({ text }) => /\brm\b/i.test(text)))
      for (const word of node.words) words.push(word)
  })
  return words.flatMap((word) => {
    const variable = leadingFolder(word)
    return variable ? { word, variable } : []
  })
}

function recursiveTargets({ program, args }: Invocation): readonly Argument[] {
  if (program !== 'rm') return []
  const parsed = parseOptions(args, { recursive: { short: 'rR' } }, { abbreviations: true })
  return lastOption(parsed, 'recursive') ? parsed.operands : []
}

const mayStartAtRoot = (path: Argument): boolean =>
  path.kind === 'known' ? path.text.startsWith('/') : path.prefix === ''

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
