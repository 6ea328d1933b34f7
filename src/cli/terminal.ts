import { styleText } from 'node:util'
import { plain, type Paint } from '../report/paint.ts'

/** Colour only on a terminal that has it, and not under `NO_COLOR`. */
export function paintFor(stream: NodeJS.WriteStream): Paint {
  if (!stream.isTTY || !stream.hasColors()) return plain
  return (style, text) => styleText(style, text, { validateStream: false })
}
