import type { DoubleQuoted, Parameter, Word } from '../../syntax/nodes/index.ts'
import { quote } from '../../syntax/quote.ts'
import { applyEdits } from '../../text/edit.ts'
import type { Outline } from '../outline.ts'
import { type Fault, replacement } from './shared.ts'
import { envReference } from './foreign-variables.ts'

/** Between double quotes, Bash expands `$_` and `$env:X` before PowerShell sees them. */
export function* powershellQuoting(outline: Outline): Iterable<Fault> {
  const { source, calls, variables } = outline
  const isPowerShells = (parameter: Parameter) =>
    parameter.name === '_' || (!variables.has(parameter.name) && envReference(source, parameter) !== undefined)

  for (const { command, program } of calls) {
    if (program !== 'powershell' && program !== 'pwsh') continue
    for (const word of scriptWords(command.words)) {
      const strings = word.parts.filter((part) => part.kind === 'double-quoted')
      if (!strings.some((string) => parametersOf(string).some(isPowerShells))) continue
      const edits = strings.map((string) => ({ ...string, text: requoted(string, outline) }))
      yield replacement(word, applyEdits(source, edits, word), {
        en: 'Bash expands $_ and $env: between double quotes, before PowerShell sees them. Use single quotes.',
        zh: '双引号中的 $_ 和 $env: 会先被 Bash 展开，PowerShell 收不到。请改用单引号。',
      })
    }
  }
}

/** The arguments of a script named by `-File` are values, not code. */
const scriptWords = (words: readonly Word[]): readonly Word[] =>
  words.some(({ text }) => /^-f(?:ile)?$/i.test(text)) ? [] : words.slice(1)

const parametersOf = ({ parts }: DoubleQuoted): Parameter[] => parts.filter((part) => part.kind === 'parameter')

/** Leaves to Bash only the variables that the script sets, and those in capitals, which come from the environment. */
function requoted(string: DoubleQuoted, { source, variables }: Outline): string {
  const isBashes = ({ name }: Parameter) => name !== '_' && (variables.has(name) || /^[A-Z][A-Z\d_]*$/.test(name))
  let done = ''
  let literal = ''
  for (const part of string.parts) {
    const written = source.slice(part.start, part.end)
    if (part.kind === 'parameter' && isBashes(part)) {
      done += `${literal && quote(literal)}"${written}"`
      literal = ''
    } else literal += part.kind === 'text' ? part.value : written
  }
  return done + (literal && quote(literal))
}
