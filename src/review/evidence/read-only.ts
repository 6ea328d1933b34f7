import { parseOptions } from '../../analysis/options.ts'
import { argumentOf, display } from '../../analysis/value.ts'
import type { Command, Node, Redirect, Word } from '../../syntax/nodes/index.ts'
import { parse } from '../../syntax/parse.ts'
import { walk } from '../../syntax/walk.ts'
import { literalOf, partsOf } from '../../syntax/words.ts'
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
export function objectionTo(source: string, isInside: Confinement): string | undefined {
  const script = parse(source)
  if (script.errors.length > 0) return `it does not parse: ${script.errors[0]!.message}`
  let objection: string | undefined
  walk(script, (node) => {
    if (!PLAIN.has(node.kind)) objection ??= `it uses ${source.slice(node.start, node.end)}`
    else if (node.kind === 'command') objection ??= objectionToCommand(node, isInside)
    else if (node.kind === 'redirect' && !isHarmless(node, isInside))
      objection ??= `it redirects to ${node.target.text}`
    return objection === undefined
  })
  return objection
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

function objectionToCommand({ words }: Command, isInside: Confinement): string | undefined {
  const texts = words.map(fixedText)
  const dynamic = words[texts.indexOf(undefined)]
  if (dynamic) return `the shell would expand ${dynamic.text}`

  const nameAt = texts[0] !== 'git' ? 0 : texts[1] === '--no-pager' ? 2 : 1
  const name = nameAt === 0 ? texts[0] : `git ${texts[nameAt] ?? ''}`
  // A program whose own name has a space in it is not git.
  const program = nameAt === 0 && name?.includes(' ') ? undefined : READ_ONLY.get(name ?? '')
  if (!program) return `"${name ?? ''}" is not on the read-only list`

  const args = words.map((word, index) => argumentOf(texts[index]!, word)).slice(nameAt + 1)
  const { options, operands, unrecognized } = parseOptions(args, program.options)
  const unknown = unrecognized[0] ?? args.find(({ kind }) => kind === 'unknown')
  if (unknown) return `${display(unknown)} is not a known read-only option of ${name}`

  const hasPatternOperand = program.searches && !options.some(({ name: option }) => /^(-e|regexp)$/.test(option))
  const paths = operands.slice(hasPatternOperand ? 1 : 0).map(display)
  // The program may take these for options where we did not: `git log --grep -- --output=x`, `tail +1f`.
  const stray = paths.find((path) => /^(-.|\+)/.test(path) || !isInside(path))
  return stray === undefined ? undefined : `${stray} is not a path in the repository`
}

function isHarmless({ operator, descriptor, target }: Redirect, isInside: Confinement): boolean {
  const text = fixedText(target)
  if (text === undefined || typeof descriptor === 'string') return false
  if (text === '/dev/null' || operator === '<<<') return true
  if (operator === '>&' || operator === '<&') return /^\d+$/.test(text)
  return operator === '<' && isInside(text)
}
