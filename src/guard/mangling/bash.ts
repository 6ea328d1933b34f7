// Finds the strings of a Bash script in which an expansion was meant as plain text.
import type { Expansion, Redirect, Script, Substitution, Text, Word, WordPart } from '../../syntax/nodes/index.ts'
import { type Dialect, parse } from '../../syntax/parse.ts'
import { walk } from '../../syntax/walk.ts'
import type { Edit } from '../../text/edit.ts'
import type { Span } from '../../text/span.ts'
import {
  continuesSentence,
  followsWord,
  isMentioned,
  type MangledString,
  type Slip,
  type Surroundings,
} from '../../text/slip.ts'

type Part = Text | Expansion

/** Commands that print one short value, which people do put between backticks on purpose. */
const PRINTS_A_VALUE =
  /^(?:(?:date|pwd|whoami|hostname|uname|basename|cat|head|tail|jq|wc|echo)\b|git (?:rev-parse|rev-list|describe|branch --show-current|log .*--(?:format|pretty|oneline)|config (?:--get )?user\.)|node -p|\w+ (?:-v|--version)$)/
const FORMATS_A_DATE = /^date .*[+-]/
const INTRODUCES_A_COMMAND =
  /\b(?:(?:run|call|explain|document|mock|support|fix|drop|add|avoid|prefer)(?:s|ed|n?ing)?|(?:us|replac|remov|handl|pars)(?:es?|ed|ing)|via|the|instead of) $/i

/** `$?`, `$$` and `$!` have a value, which is meant after a word that says what it is. */
const STATUS = /^[?$!]$/
const NAMES_A_NUMBER = /\b(?:code|status|with|exit(?:ed)?|returned|pid|process|job) $/i

const POSITIONAL = /^(?:\d|[@*#])$/

export function mangledInBash(source: string, dialect: Dialect): MangledString[] {
  if (!/`|\$[\w@*#{?$!]|\w"\w| "\w[\w.-]*"/.test(source)) return []
  const script = parse(source, { dialect })
  const reader = new SlipReader(source, script)
  const found: (MangledString | undefined)[] = []
  walk(script, (node) => {
    if (node.kind === 'double-quoted') found.push(reader.inString(node, node.parts))
    else if (node.kind === 'redirect') found.push(reader.inHeredoc(node))
    else if (node.kind === 'word') found.push(lostQuotes(node))
    return node.kind !== 'substitution' || node.opener !== '`'
  })
  return found.filter((string) => string !== undefined)
}

class SlipReader {
  readonly #source: string
  /** Every name that the script may give a value: those that it spells anywhere outside quotes and expansions. */
  readonly #names = new Set<string>()
  readonly #functions: Span[] = []
  /** It runs `source`, `eval` or `set --`, so that any variable may have a value. */
  #setsUnseen = false

  constructor(source: string, script: Script) {
    this.#source = source
    walk(script, (node) => {
      if (node.kind === 'function') this.#functions.push(node)
      else if (node.kind === 'assignment') this.#names.add(node.name)
      else if (node.kind === 'word') this.#names.add(/^\w*/.exec(node.text)![0])
      else if (node.kind === 'command') {
        const [name, first] = node.words.map(({ text }) => text)
        this.#setsUnseen ||= /^(?:source|\.|eval)$/.test(name ?? '') || (name === 'set' && !/^[-+]\w/.test(first ?? ''))
      }
    })
  }

  inString(string: Span, parts: readonly Part[], special = /\\?[`$"]/g): MangledString | undefined {
    // An expansion that is the whole string is the way to pass a value, but a fence is always Markdown.
    const isFenced = parts.some((part) => isBackquoted(part) && this.#textOf(part) === '``')
    if (!isFenced && !parts.some((part) => part.kind === 'text' && /\S/.test(part.value))) return undefined
    const kinds = parts.map((part, at) => this.#kindOf(part, surroundingsOf(parts, at)))
    // Where one pair of backticks is Markdown, they all are.
    const isMarkdown = kinds.includes('code-span')
    const slips = parts.flatMap((part, at): Slip[] => {
      const kind = isMarkdown && isBackquoted(part) ? 'code-span' : kinds[at]
      return kind ? [{ kind, start: part.start, end: part.end }] : []
    })
    if (slips.length === 0) return undefined
    const escaped = ({ start, end }: Span): Edit => {
      return { start, end, text: this.#source.slice(start, end).replace(special, (found) => `\\${found.at(-1)}`) }
    }
    const intact = parts.flatMap((part) => (part.kind === 'text' ? part.value : []))
    return { start: string.start, end: string.end, slips, intact, edits: slips.map(escaped) }
  }

  inHeredoc({ heredoc, target }: Redirect): MangledString | undefined {
    const string = heredoc && !heredoc.quoted ? this.inString(heredoc, heredoc.parts, /\\?[`$]/g) : undefined
    if (!string) return undefined
    const expansions = heredoc!.parts.filter(({ kind }) => kind !== 'text')
    const needsExpanding = expansions.length > string.slips.length || /\\[`$\\\n]/.test(this.#textOf(string))
    if (needsExpanding) return string
    return { ...string, isHeredoc: true, edits: [{ start: target.start, end: target.end, text: `'${target.text}'` }] }
  }

  #kindOf(part: Part, around: Surroundings): Slip['kind'] | undefined {
    const written = this.#textOf(part)
    if (part.kind === 'unparsed')
      return written.startsWith('`') ? 'code-span' : written.startsWith('${{') ? 'variable' : undefined
    if (isBackquoted(part)) return isMeantToRun(written.slice(1, -1), around) ? undefined : 'code-span'
    if (part.kind !== 'parameter' || part.operator || part.prefix) return undefined
    if (STATUS.test(part.name)) {
      return followsWord(around.before) && !NAMES_A_NUMBER.test(around.before.slice(-16)) ? 'variable' : undefined
    }
    if (!POSITIONAL.test(part.name)) {
      const isSet = this.#setsUnseen || this.#names.has(part.name)
      return !isSet && isMentioned(part.name, written, around) ? 'variable' : undefined
    }
    const hasArguments =
      this.#setsUnseen || this.#functions.some(({ start, end }) => start < part.start && part.end < end)
    return hasArguments || written.includes('{') ? undefined : 'variable'
  }

  #textOf({ start, end }: Span): string {
    return this.#source.slice(start, end)
  }
}

const isBackquoted = (part: Part): part is Substitution => part.kind === 'substitution' && part.opener === '`'

function surroundingsOf(parts: readonly Part[], at: number): Surroundings {
  const textAt = (part: Part | undefined) => (part?.kind === 'text' ? part.value : '')
  return { before: textAt(parts[at - 1]), after: textAt(parts[at + 1]) }
}

/** "Built on `date`" and "deploy `cat VERSION` to staging" are meant to run, and "make `date` optional" is not. */
function isMeantToRun(command: string, { before, after }: Surroundings): boolean {
  if (FORMATS_A_DATE.test(command)) return true
  if (!PRINTS_A_VALUE.test(command) || INTRODUCES_A_COMMAND.test(before.slice(-16))) return false
  return !continuesSentence(after) || (command.includes(' ') && /^ (?:to|for|on|from|in|at|by) /.test(after))
}

/** In `"the "Save" button"`, the inner quotes only end the string and start it again. */
function lostQuotes({ parts, start, end }: Word): MangledString | undefined {
  const slips = parts.flatMap((part, at): Slip[] => {
    const [before, after] = [parts[at - 1], parts[at + 1]]
    const isBetweenStrings = before?.kind === 'double-quoted' && after?.kind === 'double-quoted'
    const isWord = part.kind === 'text' && /^[\w.-]+$/.test(part.value)
    return isBetweenStrings && isWord ? [{ kind: 'quotes', start: part.start - 1, end: part.end + 1 }] : []
  })
  if (slips.length === 0) return undefined
  const inner = parts.flatMap((part): readonly WordPart[] => (part.kind === 'double-quoted' ? part.parts : [part]))
  const backslashAt = (at: number): Edit => ({ start: at, end: at + 1, text: '\\"' })
  return {
    start,
    end,
    slips,
    intact: inner.flatMap((part) => (part.kind === 'text' ? part.value : [])),
    edits: slips.flatMap((slip) => [backslashAt(slip.start), backslashAt(slip.end - 1)]),
  }
}
