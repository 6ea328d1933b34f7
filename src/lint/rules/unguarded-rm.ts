import { lastOption, parseOptions, type Argument, type Invocation } from '../../analysis/index.ts'
import type { Parameter, Word } from '../../syntax/nodes/index.ts'
import { walk } from '../../syntax/walk.ts'
import { assurances, hasFallback } from '../assurances.ts'
import type { LintRule, Problem } from '../rule.ts'
import { flatPartsOf } from '../word-parts.ts'

export const unguardedRm: LintRule = {
  id: 'unguarded-rm',
  level: 'warning',
  programs: ['rm'],
  check({ script, source, resolution: { invocations } }) {
    const targets = new Set(
      invocations
        .flatMap(recursiveTargets)
        .filter(mayStartAtRoot)
        .map(({ start }) => start),
    )
    if (targets.size === 0) return []

    const isAssured = assurances(script, source)
    const problems: Problem[] = []
    walk(script, (node) => {
      if (node.kind !== 'word' || !targets.has(node.start)) return
      const variable = leadingFolder(node)
      if (variable && !hasFallback(variable) && !isAssured(variable.name, node.start))
        problems.push(problemOf(node, variable, source))
    })
    return problems
  },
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
    en: `If ${name} is empty, this path starts at the root of the disk. \${${name}:?} stops the script instead.`,
    zh: `若 ${name} 为空，此路径将从磁盘根目录开始。写成 \${${name}:?} 可在此时中止脚本。`,
  }
  return { start, end, message, ...(isPlain && { fix }) }
}
