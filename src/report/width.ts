import stringWidth from 'fast-string-width'

/** The library gives each of these a cell. */
const INVISIBLE = /[\u200B\u200C\u200E\u200F\u2060\uFEFF]/g

/** How many cells of a terminal the text takes. */
export const widthOf = (text: string): number => stringWidth(text.normalize().replace(INVISIBLE, ''))
