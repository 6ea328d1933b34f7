import { ANYTHING, hasGap, type Template } from '../template.ts'
import { filter, joinLines, linesOf, MAX_INPUT_LENGTH, type Transform } from './filter.ts'
import type { EffectSummary } from './model.ts'
import { MAX_LINE_LENGTH, simpleRegExp } from './regexp.ts'

const ADDRESS = String.raw`(?<line>\d+|\$)(?:,(?<lastLine>\d+|\$))?|/(?<selector>(?:\\.|[^\\/])+)/`
const SUBSTITUTION = String.raw`s(?<mark>[/|#,:@!])(?<source>(?:\\.|(?!\k<mark>)[^\\])+)\k<mark>(?<replacement>(?:\\\W|(?!\k<mark>)[^\\])*)\k<mark>(?<flags>g?)`
const COMMAND = new RegExp(String.raw`\s*(?:${ADDRESS})?(?:(?<letter>[dp])|${SUBSTITUTION}) *(?:[;\n]|$)`, 'y')
/** Patterns that match every line in the same way, so that they apply to an unknown one too. */
const WHOLE_LINE = /^\^?(?:\.\*)?\$?$/
const MAX_SCRIPT_LENGTH = 256
const MAX_COMMANDS = 4

interface Command {
  /** Which lines it selects can be told only when all of them are known. */
  readonly needsAllLines: boolean
  readonly selects: (line: Template, number: number, count: number) => boolean
  readonly action: 'd' | 'p' | Transform
}

function commandOf(groups: Partial<Record<string, string>>, extended: boolean): Command | undefined {
  const { line, lastLine = line, selector, letter, source = '', replacement = '', flags } = groups
  const [selecting, pattern] = [simpleRegExp(selector ?? '', { extended }), simpleRegExp(source, { extended, flags })]
  if (!selecting || !pattern) return undefined
  const replace = (match: string) => replacement.replace(/\\(.)|&/g, (_, escaped?: string) => escaped ?? match)
  const substitute: Transform = (text) =>
    WHOLE_LINE.test(source) || (text.length <= MAX_LINE_LENGTH && !hasGap(text))
      ? text.replace(pattern, replace)
      : ANYTHING
  return {
    needsAllLines: letter !== undefined || selector !== undefined || [line, lastLine].some((end = '1') => end !== '1'),
    selects(text, number, count) {
      if (!line) return selecting.test(text)
      const [first, last] = [line, lastLine].map((end) => (end === '$' ? count : Number(end)))
      // A range that ends before it starts still has its first line.
      return number === first || (first! < number && number <= last!)
    },
    action: letter === 'd' || letter === 'p' ? letter : substitute,
  }
}

function edit(commands: readonly Command[], quiet: boolean, text: Template): Template {
  if (text.length > MAX_INPUT_LENGTH || (hasGap(text) && commands.some((each) => each.needsAllLines))) return ANYTHING
  const lines = linesOf(text)
  const printed: Template[] = []
  // Each command can make a line many times longer.
  let handled = 0
  for (const [nth, original] of lines.entries()) {
    let line: Template | undefined = original
    for (const { needsAllLines, selects, action } of commands) {
      if (line === undefined) break
      if (needsAllLines && line.length > MAX_LINE_LENGTH) return ANYTHING
      if (!selects(line, nth + 1, lines.length)) continue
      if (action === 'p') printed.push(line)
      else line = action === 'd' ? undefined : action(line)
      if ((handled += line?.length ?? 0) > MAX_INPUT_LENGTH) return ANYTHING
    }
    if (line !== undefined && !quiet) printed.push(line)
  }
  return text.endsWith('\n') ? joinLines(printed) : printed.join('\n')
}

/** The commands `s`, `d` and `p`, each for every line or for those of one address or a range of numbers. */
export const sed = filter({
  options: {
    expression: { short: 'e', value: 'required' },
    'regexp-extended': { short: 'Er' },
    'in-place': { short: 'i', value: 'attached' },
    quiet: { short: 'n' },
  },
  inPlace: 'in-place',
  leading: ({ expression }) => (expression ? 0 : 1),
  prepare(given, leading) {
    const script = (given.expression ?? leading).join('\n')
    if (script.length > MAX_SCRIPT_LENGTH) return undefined
    const commands: Command[] = []
    for (COMMAND.lastIndex = 0; COMMAND.lastIndex < script.length;) {
      const groups = commands.length < MAX_COMMANDS && COMMAND.exec(script)?.groups
      const command = groups && commandOf(groups, given['regexp-extended'] !== undefined)
      if (!command) return undefined
      commands.push(command)
    }
    return (text) => edit(commands, given.quiet !== undefined, text)
  },
})

export const sedEffects: EffectSummary = (args) => ({ writes: args.some((text) => /^-.*i/.test(text) || hasGap(text)) })
