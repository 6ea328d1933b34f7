import { displaySafely, type Invocation } from '../analysis/index.ts'
import { maskCommand } from '../secrets/scan.ts'
import { quote } from '../syntax/quote.ts'
import { keepStart } from '../text/clip.ts'
import { getOrInsert } from '../text/get-or-insert.ts'

/** A command as its program would receive it. `…` stands for text that is unknown until it runs. */
export interface ResolvedCommand {
  readonly argv: readonly string[]
  readonly cwd: string
  /** How many wrappers or shells lie around it. */
  readonly depth: number
  /** It stands for all the commands of this file, whose text is never shown. */
  readonly script?: string
}

/** In order, and each only once, however many loops and branches lead to it. */
export function resolvedCommands(invocations: readonly Invocation[]): ResolvedCommand[] {
  const commands = new Map<string, ResolvedCommand>()
  for (const invocation of invocations) {
    const { name, args, cwd, start, origin } = invocation
    if (origin) {
      const script = { argv: ['…'], cwd: displaySafely(cwd), depth: depthOf(invocation), script: origin.file }
      getOrInsert(commands, `${start} ${origin.file}`, () => script)
      continue
    }
    const command = {
      argv: [name, ...args].map(displaySafely).map(maskCommand),
      cwd: displaySafely(cwd),
      depth: depthOf(invocation),
    }
    commands.set(JSON.stringify([start, command]), command)
  }
  return [...commands.values()]
}

const depthOf = ({ parent }: Invocation): number => (parent ? depthOf(parent) + 1 : 0)

const MAX_ARGUMENT_LENGTH = 60
const MAX_LINE_LENGTH = 200

/** One line, quoted only where the reader needs it to see where an argument ends. */
export function commandLine({ argv, script }: ResolvedCommand): string {
  if (script !== undefined) return `… (${script})`
  const words = argv
    .map((text) => keepStart(text, MAX_ARGUMENT_LENGTH))
    .map((text) => (/^[^\s'"]+$/.test(text) ? text : quote(text).replaceAll('\n', '↵')))
  return keepStart(words.join(' '), MAX_LINE_LENGTH)
}
