import {
  type Command,
  equals,
  type Invocation,
  isShell,
  lastOption,
  type Node,
  type OptionTable,
  parseOptions,
  type Statement,
  type Word,
} from '../../ast-exports.ts'
import type { LintRule } from '../rule.ts'
import { invocationIn, wordsNaming, flatPartsOf } from './shared.ts'

const isDownloader = (program: string) => program === 'curl' || program === 'wget'
const runsCode = (program: string) => isShell(program) || ['eval', 'source', '.'].includes(program)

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
    if (!code.commands.some((command) => wordsNaming(isDownloader, command).length > 0)) return []
    const codeIn = (node: Node) => codeOf(invocationIn(node, runsCode, code))
    const downloads = (statement: Statement): boolean =>
      statement.kind === 'pipeline'
        ? statement.commands.some(downloads)
        : invocationIn(statement, isDownloader, code) !== undefined
    const isDownload = (word: Word): boolean => substitutedBy(word).some(downloads)

    const piped = code.pipelines.flatMap(({ commands }) => {
      const download = commands.find(downloads)
      const shell = download && commands.findLast((stage) => codeIn(stage) === 'stdin')
      return download && shell && download.start < shell.start ? { start: download.start, end: shell.end } : []
    })
    const substituted = code.commands
      .filter(({ words, redirects }) => words.some(isDownload) || redirects.some(({ target }) => isDownload(target)))
      .filter((command) => wordsAt(codeIn(command), command).some(isDownload))
    return [...piped, ...substituted].map(({ start, end }) => ({ start, end, message }))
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
