import { styleText } from 'node:util'
import { type Paint, plain, printable } from '../report/paint.ts'
import type { TextOptions } from '../report/text.ts'
import type { Locale, Message } from '../text/message.ts'
import { localeOf } from '../repo/locale.ts'

/** The exit code: all is well; something was found; the call was wrong or a file was unusable. */
export type ExitCode = 0 | 1 | 2

export const locale: Locale = localeOf(process.env)
export const paint: Paint = paintFor(process.stdout)

/** Undefined unless the output goes to a terminal. */
const columns = process.stdout.columns || undefined
export const textOptions: TextOptions = { locale, paint, columns }

export const say = (message: Message): string => message[locale]

export const print = (text: string): void => void process.stdout.write(`${text}\n`)

export const printJson = (data: unknown): void => print(JSON.stringify(data, null, 2))

export function warn(text: string): void {
  process.stderr.write(`${paintFor(process.stderr)('yellow', 'gitkeel:')} ${printable(text)}\n`)
}

/** `1 file` or `2 files` */
export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`

/** Colour only on a terminal that has it, and not under `NO_COLOR`. */
function paintFor(stream: NodeJS.WriteStream): Paint {
  if (!stream.isTTY || !stream.hasColors()) return plain
  return (style, text) => styleText(style, text, { validateStream: false })
}
