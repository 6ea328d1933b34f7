import { equals, lastOption, parseOptions, type Invocation, type OptionTable } from '../../analysis/index.ts'
import type { Command, Node, Statement, Word } from '../../syntax/nodes/index.ts'
import { walk } from '../../syntax/walk.ts'
import { invocationIn } from '../invocation.ts'
import type { LintRule, Problem } from '../rule.ts'
import { flatPartsOf } from '../word-parts.ts'

const DOWNLOADERS = ['curl', 'wget']
const SHELLS = ['sh', 'bash', 'dash', 'ash', 'ksh', 'zsh', 'eval', 'source', '.']

const shellOptions = {
  command: { short: 'c', shortOnly: true },
  stdin: { short: 's', shortOnly: true },
  'only-parse': { short: 'n', shortOnly: true },
  option: { short: 'oO', value: 'required', shortOnly: true },
} as const satisfies OptionTable

const message = {
  en: 'This runs whatever the server sends, even half of it. Save the download, check its checksum, then run it.',
  zh: '这会执行服务器返回的任何内容，哪怕只下载了一半。请先保存文件、核对校验和，再执行。',
}

export const pipedDownload: LintRule = {
  id: 'piped-download',
  level: 'warning',
  check(code) {
    if (!/\b(?:curl|wget)\b/i.test(code.source)) return []
    const downloadIn = (node: Node) => invocationIn(node, DOWNLOADERS, code)
    const shellIn = (node: Node) => invocationIn(node, SHELLS, code)
    const downloads = (statement: Statement): boolean =>
      statement.kind === 'pipeline' ? statement.commands.some(downloads) : downloadIn(statement) !== undefined

    const problems: Problem[] = []
    walk(code.script, (node) => {
      if (node.kind === 'pipeline') {
        const download = node.commands.find(downloads)
        const shell = download && node.commands.findLast((stage) => codeOf(shellIn(stage)) === 'stdin')
        if (download && shell && download.start < shell.start)
          problems.push({ start: download.start, end: shell.end, message })
      } else if (node.kind === 'command') {
        const isDownload = (word: Word): boolean => substitutedBy(word).some(downloads)
        const hasDownload = node.words.some(isDownload) || node.redirects.some(({ target }) => isDownload(target))
        if (hasDownload && wordsAt(codeOf(shellIn(node)), node).some(isDownload))
          problems.push({ start: node.start, end: node.end, message })
      }
    })
    return problems
  },
}

/** Where a shell gets its code: from standard input, or from the word at an offset. */
function codeOf(shell: Invocation | undefined): 'stdin' | number | undefined {
  if (!shell) return undefined
  const parsed = parseOptions(shell.args, shellOptions, { stopAtOperand: true })
  const [operand] = parsed.operands
  if (lastOption(parsed, 'only-parse')) return undefined
  if (operand && lastOption(parsed, 'command')) return operand.start
  if (!operand || lastOption(parsed, 'stdin')) return 'stdin'
  return equals(operand, '-') === 'yes' || equals(operand, '/dev/stdin') === 'yes' ? 'stdin' : operand.start
}

function wordsAt(code: ReturnType<typeof codeOf>, { words, redirects }: Command): Word[] {
  if (code !== 'stdin') return words.filter(({ start }) => start === code)
  return redirects.filter(({ operator }) => operator === '<' || operator === '<<<').map(({ target }) => target)
}

/** The commands whose output is the whole word: `$(...)`, `"$(...)"` or `<(...)`. */
function substitutedBy(word: Word): readonly Statement[] {
  const [only, ...others] = flatPartsOf(word)
  return only && 'body' in only && others.length === 0 ? only.body : []
}
