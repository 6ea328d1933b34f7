import stringWidth from 'fast-string-width'

/** Zero-width characters, which the library would count as one cell each. */
const INVISIBLE = /[\u200B\u200C\u200E\u200F\u2060\uFEFF]/g

/** How many cells of a terminal the text takes. */
export const widthOf = (text: string): number => stringWidth(text.normalize().replace(INVISIBLE, ''))
