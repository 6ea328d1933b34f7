import type { WordPart } from '../../syntax/nodes/index.ts'
import { type Budget, LIMITS } from '../budget.ts'

const NUMBER_SEQUENCE = /^([-+]?\d+)\.\.([-+]?\d+)(?:\.\.([-+]?\d+))?$/
const LETTER_SEQUENCE = /^([A-Za-z])\.\.([A-Za-z])(?:\.\.([-+]?\d+))?$/

/** While braces are expanded, each part that is not bare text is its index between two of these. */
const FENCE = '\0'

export const mayHoldBraces = (parts: readonly WordPart[]): boolean =>
  parts.some((part) => part.kind === 'text' && part.value.includes('{'))

/** The words that `{a,b}` and `{1..3}` make of one, or nothing when there are too many. */
export function expandBraces(parts: readonly WordPart[], budget: Budget): WordPart[][] | undefined {
  const flat = parts.map((part, index) =>
    part.kind === 'text' ? part.value.replaceAll(FENCE, '') : FENCE + index + FENCE,
  )
  const { start, end } = parts[0]!
  return expandText(flat.join(''), budget)?.map((word) =>
    word.split(FENCE).flatMap((piece, nth): WordPart[] => {
      if (nth % 2 === 1) return [parts[Number(piece)]!]
      return piece === '' ? [] : [{ kind: 'text', value: piece, start, end }]
    }),
  )
}

interface Group {
  /** The words made so far of what stands before the `{`. */
  readonly before: string[]
  readonly alternatives: string[]
}

function expandText(text: string, budget: Budget): string[] | undefined {
  const tokens = text.split(/([{},])/).filter((token) => token !== '')
  const live = findLists(tokens)
  const groups: Group[] = []
  let words = ['']
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!
    let endings: string[] | undefined = [token]
    if (live.has(at) && token === '{') {
      groups.push({ before: words, alternatives: [] })
      words = ['']
      continue
    }
    if (live.has(at)) {
      const { before, alternatives } = groups.at(-1)!
      if (alternatives.push(...words) > LIMITS.words) return undefined
      words = token === ',' ? [''] : before
      if (token === ',') continue
      endings = groups.pop()!.alternatives
    } else if (token === '{' && tokens[at + 2] === '}' && isSequence(tokens[at + 1]!)) {
      endings = sequenceOf(tokens[at + 1]!, budget)
      at += 2
    }
    const count = words.length * (endings?.length ?? Infinity)
    if (count > LIMITS.words || !budget.affordsItems(count)) return undefined
    words = words.flatMap((word) => endings!.map((ending) => word + ending))
  }
  return budget.affordsText(words.reduce((length, word) => length + word.length, 0)) ? words : undefined
}

/** The positions of the braces and commas that form a list. All others stand for themselves. */
function findLists(tokens: readonly string[]): Set<number> {
  const live = new Set<number>()
  const open: number[][] = []
  for (const [at, token] of tokens.entries()) {
    if (token === '{') open.push([at])
    else if (token === ',') open.at(-1)?.push(at)
    else if (token === '}') {
      const marks = open.pop() ?? []
      if (marks.length > 1) for (const mark of [...marks, at]) live.add(mark)
    }
  }
  return live
}

const isSequence = (text: string): boolean => NUMBER_SEQUENCE.test(text) || LETTER_SEQUENCE.test(text)

function sequenceOf(text: string, budget: Budget): string[] | undefined {
  const numbers = NUMBER_SEQUENCE.exec(text)
  const [, first = '', last = '', step = '1'] = numbers ?? LETTER_SEQUENCE.exec(text)!
  const [from, to] = numbers ? [Number(first), Number(last)] : [first.charCodeAt(0), last.charCodeAt(0)]
  const values = range(from, to, (Math.abs(Number(step)) || 1) * (from <= to ? 1 : -1), budget)
  if (!numbers) return values?.map((code) => String.fromCharCode(code))
  const width = /^-?0\d/.test(first) || /^-?0\d/.test(last) ? Math.max(first.length, last.length) : 0
  if (!budget.affordsText(width * (values?.length ?? 0))) return undefined
  return values?.map((value) =>
    value < 0 ? `-${String(-value).padStart(width - 1, '0')}` : String(value).padStart(width, '0'),
  )
}

/** The numbers from `from` to `to`, both included, or nothing when there are too many. */
export function range(from: number, to: number, step: number, budget: Budget): number[] | undefined {
  const length = Math.max(0, Math.floor((to - from) / step) + 1)
  if (!(length <= LIMITS.words) || !budget.affordsItems(length)) return undefined
  return Array.from({ length }, (_, nth) => from + nth * step)
}
