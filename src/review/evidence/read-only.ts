import { parseOptions } from '../../analysis/options.ts'
import { argumentOf, display } from '../../analysis/value.ts'
import type { Command, Node, Redirect, Word } from '../../syntax/nodes/index.ts'
import { parse } from '../../syntax/parse.ts'
import { walk } from '../../syntax/walk.ts'
import { literalOf, partsOf } from '../../syntax/words.ts'
import type { Message } from '../../text/message.ts'
import { READ_ONLY } from './programs.ts'

/** Whether a path, as a command would open it, stays in the repository. */
export type Confinement = (path: string) => boolean

/** Any other node, such as a loop, an assignment, a variable or `&`, makes a script one to ask about. */
const PLAIN = new Set<Node['kind']>([
  'script',
  'comment',
  'pipeline',
  'and-or',
  'negation',
  'subshell',
  'group',
  'command',
  'redirect',
  'word',
  'text',
  'escape',
  'single-quoted',
  'double-quoted',
  'process-substitution',
])

/** Outside quotes: a glob, which a file named `--pre=sh` turns into an option, a brace list, or a home folder. */
const EXPANDS = /[*?[]|\{.*(,|\.\.)|(^|[=:])~/s

/** Why `source` cannot run without a question, or nothing when it certainly only reads the repository. */
export function objectionTo(source: string, isInside: Confinement): Message | undefined {
  const script = parse(source)
  const [error] = script.errors
  if (error) return { en: `it does not parse: ${error.message}`, zh: `它无法解析：${error.message}` }
  let objection: Message | undefined
  walk(script, (node) => {
    objection ??= objectionToNode(node, source, isInside)
    return objection === undefined
  })
  return objection
}

function objectionToNode(node: Node, source: string, isInside: Confinement): Message | undefined {
  if (node.kind === 'command') return objectionToCommand(node, isInside)
  if (node.kind === 'redirect' && !isHarmless(node, isInside)) {
    return { en: `it redirects to ${node.target.text}`, zh: `它重定向到 ${node.target.text}` }
  }
  if (PLAIN.has(node.kind)) return undefined
  const text = source.slice(node.start, node.end)
  return { en: `it uses ${text}`, zh: `它使用了 ${text}` }
}

/** The one argument that a word certainly gives. `<(...)` is read as standard input; its body is judged by itself. */
function fixedText(word: Word): string | undefined {
  const parts = partsOf(word)
  const [first] = parts
  if (parts.length === 1 && first?.kind === 'process-substitution' && first.opener === '<(') return '-'
  const unquoted = parts.map((part) =>
    part.kind === 'text' ? part.value : part.kind === 'escape' && !part.value ? '' : '_',
  )
  return EXPANDS.test(unquoted.join('')) ? undefined : literalOf(word)
}

function objectionToCommand({ words }: Command, isInside: Confinement): Message | undefined {
  const texts = words.map(fixedText)
  const dynamic = words[texts.indexOf(undefined)]
  if (dynamic) return { en: `the shell would expand ${dynamic.text}`, zh: `${dynamic.text} 会被 shell 展开` }

  const nameAt = texts[0] !== 'git' ? 0 : texts[1] === '--no-pager' ? 2 : 1
  const name = nameAt === 0 ? (texts[0] ?? '') : `git ${texts[nameAt] ?? ''}`
  // A program whose own name has a space in it is not git.
  const program = nameAt === 0 && name.includes(' ') ? undefined : READ_ONLY.get(name)
  if (!program) return { en: `"${name}" is not on the read-only list`, zh: `“${name}”不在只读命令列表中` }

  const args = words.map((word, index) => argumentOf(texts[index]!, word)).slice(nameAt + 1)
  const { options, operands, unrecognized } = parseOptions(args, program.options)
  const unknown = unrecognized[0] ?? args.find(({ kind }) => kind === 'unknown')
  if (unknown) {
    const option = display(unknown)
    return { en: `${option} is not a known read-only option of ${name}`, zh: `${option} 不是 ${name} 的已知只读选项` }
  }

  const hasPatternOperand = program.searches && !options.some(({ name: option }) => /^(-e|regexp)$/.test(option))
  const paths = operands.slice(hasPatternOperand ? 1 : 0).map(display)
  // The program may take these for options where we did not: `git log --grep -- --output=x`, `tail +1f`.
  const stray = paths.find((path) => /^(-.|\+)/.test(path) || !isInside(path))
  if (stray === undefined) return undefined
  return { en: `${stray} is not a path in the repository`, zh: `${stray} 不是仓库内的路径` }
}

function isHarmless({ operator, descriptor, target }: Redirect, isInside: Confinement): boolean {
  const text = fixedText(target)
  if (text === undefined || typeof descriptor === 'string') return false
  if (text === '/dev/null' || operator === '<<<') return true
  if (operator === '>&' || operator === '<&') return /^\d+$/.test(text)
  return operator === '<' && isInside(text)
}
