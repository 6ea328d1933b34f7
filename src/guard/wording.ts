import { maskCommand } from '../secrets/scan.ts'
import { keepStart } from '../text/clip.ts'
import type { Locale, Message } from '../text/message.ts'

const MAX_NAMED = 8

/** No credential is longer. */
const MASKED_BEYOND_CUT = 1000

/** The first line, cut to a length that a message can afford. It is masked first, since half a key matches no format. */
export function shorten(whole: string, length = 100): string {
  const text = maskCommand(whole.slice(0, length + MASKED_BEYOND_CUT))
  const lineEnd = text.slice(0, length).search(/\r?\n/)
  return keepStart(text, lineEnd === -1 ? length : lineEnd)
}

/** `a, b, c and 12 more` */
export function enumerate(items: readonly string[]): Message {
  const named = items.slice(0, MAX_NAMED).map((item) => shorten(item))
  const rest = items.length - named.length
  return {
    en: named.join(', ') + (rest > 0 ? ` and ${rest} more` : ''),
    zh: named.join('、') + (rest > 0 ? ` 等 ${items.length} 项` : ''),
  }
}

export function sentences(...parts: readonly Message[]): Message {
  return { en: parts.map(({ en }) => en).join(' '), zh: parts.map(({ zh }) => zh).join('') }
}

export const withCause = (message: Message, cause: string): Message =>
  sentences(message, { en: `(${cause})`, zh: `（${cause}）` })

export const inLocale = (text: Message | string, locale: Locale): string =>
  typeof text === 'string' ? text : text[locale]
