export type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan'

/** Styles text for a terminal. Renderers take one, so that only the caller has to know where the text is going. */
export type Paint = (style: Style | Style[], text: string) => string

export const plain: Paint = (_style, text) => text

/** Controls other than tab and line feed, and the marks that reorder text on screen. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu
const CONTROL_PICTURES = 0x2400

/** Text from a file or a command must not steer the terminal. Each character is replaced by one, so offsets hold. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character < ' ' ? String.fromCharCode(CONTROL_PICTURES + character.charCodeAt(0)) : '\ufffd',
  )
}
