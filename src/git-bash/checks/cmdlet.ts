import type { Command, Statement, Word } from '../../syntax/nodes/index.ts'
import { quote } from '../../syntax/quote.ts'
import type { Message } from '../../text/message.ts'
import type { Outline } from '../outline.ts'
import { type Fault, replacement } from './shared.ts'

/** The capitals tell `Get-Item` from programs such as `add-apt-repository` and `start-stop-daemon`. */
const VERB_NOUN =
  /^(?:Add|Clear|Compare|Compress|ConvertFrom|ConvertTo|Copy|Expand|Export|ForEach|Foreach|Format|Get|Group|Import|Install|Invoke|Join|Measure|Move|New|Out|Pop|Push|Read|Remove|Rename|Resolve|Restart|Select|Set|Sort|Split|Start|Stop|Tee|Test|Wait|Where|Write)-[A-Z][A-Za-z]+$/

/** Known in any case of letters, as are those with an equivalent. */
const COMMON = /^(?:(?:foreach|measure|select|sort|where)-object|select-string|new-item|(?:get|stop)-process)$/i

interface Equivalent {
  readonly program: string
  readonly switches?: Readonly<Record<string, string>>
}

const EQUIVALENTS = new Map<string, Equivalent>([
  ['copy-item', { program: 'cp', switches: { '-recurse': '-r', '-force': '-f' } }],
  ['get-childitem', { program: 'ls', switches: { '-recurse': '-R', '-force': '-A' } }],
  ['get-command', { program: 'command -v' }],
  ['get-content', { program: 'cat' }],
  ['get-location', { program: 'pwd' }],
  ['move-item', { program: 'mv', switches: { '-force': '-f' } }],
  ['remove-item', { program: 'rm', switches: { '-recurse': '-r', '-force': '-f' } }],
  ['set-location', { program: 'cd' }],
  ['start-sleep', { program: 'sleep' }],
  ['test-path', { program: 'test -e' }],
  ['write-host', { program: 'echo' }],
  ['write-output', { program: 'echo' }],
])

/** Named parameters that a Bash program takes by position, each with that position. */
const POSITIONS = new Map([
  ['-path', 0],
  ['-literalpath', 0],
  ['-seconds', 0],
  ['-destination', 1],
])

export function* cmdlet({ source, calls, pipelines, refused, functions }: Outline): Iterable<Fault> {
  const isCmdlet = (name: string) =>
    (VERB_NOUN.test(name) || COMMON.test(name) || EQUIVALENTS.has(name.toLowerCase())) && !functions.has(name)
  const callsCmdlet = (statement: Statement): statement is Command =>
    statement.kind === 'command' && isCmdlet(statement.words[0]?.text ?? '')

  const piped = new Set(pipelines.flatMap(({ commands }) => commands))
  const alone = calls.map(({ command }) => command).filter((command) => callsCmdlet(command) && !piped.has(command))

  // Cmdlets pass each other objects, so those of one pipeline must run in one PowerShell.
  for (const stages of [...pipelines.map(({ commands }) => commands), ...alone.map((command) => [command])]) {
    const cmdlets = stages.filter(callsCmdlet)
    const [first] = cmdlets
    if (!first) continue
    const span = { start: first.words[0]!.start, end: cmdlets.at(-1)!.words.at(-1)!.end }
    const input = first === stages[0] ? '' : '$input | '
    const translated = cmdlets.length === 1 && !input ? translate(first.words) : undefined
    const corrected = translated ?? inPowerShell(input + source.slice(span.start, span.end))
    yield replacement(span, corrected, explain(first.words[0]!.text))
  }

  // PowerShell's parentheses are a syntax error to Bash.
  for (const { start, text } of refused) {
    const name = /^\(?([\w-]+)/.exec(text)?.[1] ?? ''
    const script = text.trimEnd()
    if (isCmdlet(name)) yield replacement({ start, end: start + script.length }, inPowerShell(script), explain(name))
  }
}

const explain = (name: string): Message => ({
  en: `${name} is a PowerShell cmdlet, which Bash cannot run.`,
  zh: `${name} 是 PowerShell 的 cmdlet，Bash 无法运行。`,
})

const inPowerShell = (script: string): string => `powershell -NoProfile -Command ${quote(script)}`

/** The same call in Bash, when every argument has a sure counterpart. */
function translate([name, ...args]: readonly Word[]): string | undefined {
  const equivalent = EQUIVALENTS.get(name!.text.toLowerCase())
  if (!equivalent) return undefined
  const options: string[] = []
  const operands: string[] = []
  for (const { text } of args) {
    const lowered = text.toLowerCase()
    const option = text.startsWith('-') ? equivalent.switches?.[lowered] : undefined
    if (option) options.push(option)
    else if (POSITIONS.get(lowered) === operands.length) continue
    // A comma makes an array, and `Env:` or `HKLM:` is a drive that only PowerShell has.
    else if (/^-|^\w{2,}:|^[^'"]*,/.test(text)) return undefined
    else operands.push(text)
  }
  return [equivalent.program, ...options, ...operands].join(' ')
}
