import { decodeEscapes } from '../expand/escapes.ts'
import { isInClass } from '../glob.ts'
import { ANYTHING, hasGap, type Template } from '../template.ts'
import { type Argument, argumentOf, templateOf } from '../value.ts'
import { byLines, filter, joinLines, linesOf, MAX_INPUT_LENGTH, type Transform } from './filter.ts'
import { type Model, type Models, readInput } from './model.ts'
import { MAX_LINE_LENGTH, simpleRegExp } from './regexp.ts'

const LINE_COUNT = { lines: { short: 'n', value: 'required' } } as const
const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code))

/** Unlike the other filters, `cat` leaves what it joins as it is, so that known text stays apart from a file's. */
const cat: Model = (run) => {
  if (!run.shell.descriptors.output) return 'maybe'
  if (run.args.some((argument) => /^-[^-]|^--./.test(templateOf(argument)))) return 'unmodelled'
  const files = run.args.filter((argument) => templateOf(argument) !== '--')
  run.shell.print(readInput(run, files))
  return 'maybe'
}

/** `head` and `tail`, which also take `-3` for `-n 3`. */
function lineCounter(prepare: (count: string) => Transform): Model {
  const model = filter({
    options: LINE_COUNT,
    prepare: ({ lines = ['10'] }) => (/^[-+]?\d+$/.test(lines[0]!) ? prepare(lines[0]!) : undefined),
  })
  const spellOut = (each: Argument) => argumentOf(templateOf(each).replace(/^-(?=\d+$)/, '-n'), each)
  return (run) => (run.shell.descriptors.output ? model({ ...run, args: run.args.map(spellOut) }) : 'maybe')
}

const head = lineCounter((count) => (text) => {
  const kept = joinLines(linesOf(text).slice(0, Number(count)))
  return hasGap(kept) ? `${kept.slice(0, kept.indexOf(ANYTHING))}${ANYTHING}\n` : kept.slice(0, text.length)
})

const tail = lineCounter((count) =>
  byLines((lines) =>
    lines.slice(Math.max(0, count[0] === '+' ? Number(count) - 1 : lines.length - Math.abs(Number(count)))),
  ),
)

function charactersOf(set: string): string[] {
  return [...decodeEscapes(set, 'format').text.matchAll(/\[:(\w+):\]|([^])-([^])|[^]/g)].flatMap(
    ([whole, name, low, high]) => {
      if (name) return ASCII.filter((character) => isInClass(name, character))
      return low ? ASCII.filter((character) => low <= character && character <= high!) : [whole]
    },
  )
}

const tr = filter({
  options: { delete: { short: 'd' } },
  leading: () => 2,
  prepare(given, sets) {
    const [from = [], to = []] = sets.map(charactersOf)
    const changes = new Map(from.map((character, nth) => [character, given.delete ? '' : (to[nth] ?? to.at(-1))]))
    return (text) => Array.from(text, (character) => changes.get(character) ?? character).join('')
  },
})

const cut = filter({
  options: {
    delimiter: { short: 'd', value: 'required' },
    fields: { short: 'f', value: 'required' },
    characters: { short: 'c', value: 'required' },
  },
  prepare({ delimiter = ['\t'], fields, characters }) {
    const [, first, dash, last] = /^(\d*)(-?)(\d*)$/.exec((fields ?? characters)?.[0] ?? '?') ?? []
    if (first === undefined) return undefined
    const separator = fields ? delimiter[0]! : ''
    const [start, end] = [Number(first || 1) - 1, Number(dash ? last || Infinity : first)]
    return byLines((lines) =>
      lines.map((line) => (line.includes(separator) ? line.split(separator).slice(start, end).join(separator) : line)),
    )
  },
})

const grep = filter({
  options: {
    'invert-match': { short: 'v' },
    'ignore-case': { short: 'i' },
    'line-number': { short: 'n' },
    'extended-regexp': { short: 'E' },
    regexp: { short: 'e', value: 'required' },
  },
  leading: ({ regexp }) => (regexp ? 0 : 1),
  prepare(given, leading) {
    const [source = '', ...others] = given.regexp ?? leading
    const search = { extended: given['extended-regexp'] !== undefined, flags: given['ignore-case'] && 'i' }
    return byLines((lines) => {
      const pattern = others.length === 0 && simpleRegExp(source, search)
      if (!pattern || lines.some((line) => line.length > MAX_LINE_LENGTH)) return [ANYTHING]
      const isKept = (line: string) => pattern.test(line) === (given['invert-match'] === undefined)
      return lines.flatMap((line, nth) => (isKept(line) ? (given['line-number'] ? `${nth + 1}:${line}` : line) : []))
    })
  },
})

const fold = filter({
  options: { spaces: { short: 's' }, width: { short: 'w', value: 'required' } },
  prepare({ spaces, width: [width = '80'] = [] }) {
    if (!/^[1-9]\d{0,2}$/.test(width)) return undefined
    const upToSpace = spaces ? `.{0,${Number(width) - 1}} |` : ''
    const overflow = new RegExp(`(?=.{${width}}.)(?:${upToSpace}.{${width}})`, 'gy')
    // How wide a tab or another script's character is depends on the system.
    const foldLine = (line: string) => (/^[ -~]*$/.test(line) ? line.replace(overflow, '$&\n') : ANYTHING)
    return (text) => text.split('\n').map(foldLine).join('\n')
  },
})

const base64 = filter({
  options: { decode: { short: 'dD' } },
  prepare: ({ decode }) =>
    decode &&
    ((text) => {
      const digits = text.replace(/[\n=]/g, '')
      if (/[^A-Za-z\d+/]/.test(digits) || digits.length % 4 === 1) return ANYTHING
      return new TextDecoder().decode(Uint8Array.from(atob(digits), (byte) => byte.charCodeAt(0)))
    }),
})

const AWK_TERM = String.raw`"(?:\\.|[^"\\])*"|\$(?:\d+|NF)|,`
const AWK_PRINT = new RegExp(String.raw`^\s*\{\s*print((?:\s*(?:${AWK_TERM}))*)[\s;]*\}\s*$`)
const MAX_AWK_LENGTH = 256

/** A program that is one `print` of strings and fields. */
const awk = filter({
  options: { separator: { short: 'F', value: 'required' } },
  leading: () => 1,
  prepare({ separator: [separator = ' '] = [] }, [program = '']) {
    const expression = program.length <= MAX_AWK_LENGTH && separator.length === 1 && AWK_PRINT.exec(program)?.[1]
    if (typeof expression !== 'string') return undefined
    const terms = expression.match(new RegExp(AWK_TERM, 'g')) ?? ['$0']
    const print = (line: Template) => terms.map((term) => awkTerm(term, line, separator)).join('')
    return (text) => (text.length > MAX_INPUT_LENGTH ? ANYTHING : joinLines(linesOf(text).map(print)))
  },
})

function awkTerm(term: string, line: Template, separator: string): Template {
  if (term === ',') return ' '
  if (term[0] === '"') return decodeEscapes(term.slice(1, -1), 'format').text
  if (term === '$0') return line
  if (hasGap(line)) return ANYTHING
  const fields = separator === ' ' ? line.trim().split(/[ \t]+/) : line.split(separator)
  return fields.at(term === '$NF' ? -1 : Number(term.slice(1)) - 1) ?? ''
}

const plain = (change: (lines: string[]) => readonly string[]) =>
  filter({ options: {}, prepare: () => byLines(change) })
const withoutRepeats = (lines: string[]) => lines.filter((line, nth) => line !== lines[nth - 1])

export const FILTERS: Models = {
  cat,
  head,
  tail,
  tr,
  cut,
  grep,
  fold,
  base64,
  awk,
  tac: plain((lines) => lines.reverse()),
  rev: plain((lines) => lines.map((line) => [...line].reverse().join(''))),
  uniq: plain(withoutRepeats),
  sort: filter({
    options: { unique: { short: 'u' } },
    prepare: ({ unique }) => byLines((lines) => (unique ? withoutRepeats(lines.sort()) : lines.sort())),
  }),
}
