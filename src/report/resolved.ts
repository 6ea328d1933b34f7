import { displaySafely, type Invocation } from '../analysis/index.ts'
import { maskCommand } from '../secrets/scan.ts'
import { quote } from '../syntax/quote.ts'
import { keepStart } from '../text/clip.ts'

/** A command as its program would receive it. `…` stands for text that is unknown until it runs. */
export interface ResolvedCommand {
  readonly argv: readonly string[]
  readonly cwd: string
  /** How many wrappers or shells lie around it. */
  readonly depth: number
}

/** In order, and each only once, however many loops and branches lead to it. */
export function resolvedCommands(invocations: readonly Invocation[]): ResolvedCommand[] {
  const commands = new Map<string, ResolvedCommand>()
  for (const invocation of invocations) {
    const { name, args, cwd, start } = invocation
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

const LONGEST = { argument: 60, line: 200 }

/** One line, quoted only where the reader needs it to see where an argument ends. */
export function commandLine({ argv }: ResolvedCommand): string {
  const words = argv
    .map((text) => keepStart(text, LONGEST.argument))
    .map((text) => (/^[^\s'"]+$/.test(text) ? text : quote(text).replaceAll('\n', '↵')))
  return keepStart(words.join(' '), LONGEST.line)
}
