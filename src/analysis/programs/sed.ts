import { ANYTHING, hasGap } from '../template.ts'
import { templateOf } from '../value.ts'
import { type Filter, filter, joinLines, linesOf, LONGEST_INPUT, parseFilter } from './filter.ts'
import { type Model, type Reach, readInput } from './model.ts'
import { LONGEST_LINE, simpleRegExp } from './regexp.ts'

const SUBSTITUTION = /^(\d*)s([/|#,:@!])((?:\\.|(?!\2)[^\\])+)\2((?:\\[^\w]|(?!\2)[^\\])*)\2(g?)$/
/** Patterns that match every line in the same way, so that they apply to an unknown one too. */
const WHOLE_LINE = /^\^?(?:\.\*)?\$?$/
const LONGEST_SCRIPT = 256

/** One `s` command, for every line or for one line by its number. */
const SED: Filter<'expression' | 'regexp-extended' | 'in-place'> = {
  options: {
    expression: { short: 'e', value: 'required' },
    'regexp-extended': { short: 'Er' },
    'in-place': { short: 'i', value: 'attached' },
  },
  leading: ({ expression }) => (expression ? 0 : 1),
  prepare(given, leading) {
    const [script = '', ...others] = given.expression ?? leading
    const [, address, , source, replacement = '', flags] =
      (script.length <= LONGEST_SCRIPT && SUBSTITUTION.exec(script)) || []
    const extended = given['regexp-extended'] !== undefined
    const pattern = source && others.length === 0 && simpleRegExp(source, { extended, flags })
    if (!pattern) return undefined
    const replace = (match: string) => replacement.replace(/\\(.)|&/g, (_, escaped?: string) => escaped ?? match)
    const edit = (line: string) =>
      WHOLE_LINE.test(source) || (line.length <= LONGEST_LINE && !hasGap(line))
        ? line.replace(pattern, replace)
        : ANYTHING
    return (text) => {
      if ((Number(address) > 1 && hasGap(text)) || text.length > LONGEST_INPUT) return ANYTHING
      const edited = joinLines(
        linesOf(text).map((line, nth) => (!address || Number(address) === nth + 1 ? edit(line) : line)),
      )
      return text.endsWith('\n') ? edited : edited.slice(0, -1)
    }
  },
}

const asFilter = filter(SED)

export const sed: Model = (run) => {
  const { given, files, transform } = parseFilter(run.args, SED)
  if (!given['in-place']) return asFilter(run)
  if (!transform) return 'unmodelled'
  const { shell } = run
  for (const file of files) {
    shell.files.write(shell.locate(templateOf(file)), [shell.unknowns.derive(readInput(run, [file]), transform)])
  }
  return 'maybe'
}

export const sedReach: Reach = (args) => ({ writes: args.some((text) => /^-.*i/.test(text) || hasGap(text)) })
