// Most words need no expansion at all. These tell which, from the tree alone.
import type { Word } from '../../syntax/nodes/index.ts'

/** Unquoted characters that can make a word into something else: a brace, a glob, a tilde or a gap. */
export const LIVE_CHARACTER = /[{*?[~\uFDD0]/
/** In zsh, `=git` is the path of git. */
export const PROGRAM_PATH = /^=\w[\w.+-]*$/

const [STAR, EQUALS, QUESTION_MARK, BRACKET, BRACE] = [0x2a, 0x3d, 0x3f, 0x5b, 0x7b]

/** The text of a word that is exactly one field and needs no state, or nothing for any other. */
export function inertTextOf({ text, parts }: Word): string | undefined {
  if (parts.length === 0) return isInertText(text) ? text : undefined
  let joined = ''
  for (const part of parts) {
    if (part.kind === 'double-quoted') {
      for (const inner of part.parts) {
        if (inner.kind !== 'text') return undefined
        joined += inner.value
      }
    } else if ('value' in part && (part.kind !== 'text' || isInertText(part.value))) joined += part.value
    else return undefined
  }
  return joined
}

/** Most words are short, and for those a loop is several times as fast as `LIVE_CHARACTER`. */
export function isInertText(text: string): boolean {
  if (text.charCodeAt(0) === EQUALS && PROGRAM_PATH.test(text)) return false
  if (text.length > 12) return !LIVE_CHARACTER.test(text)
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code >= BRACE || code === STAR || code === QUESTION_MARK || code === BRACKET) return !LIVE_CHARACTER.test(text)
  }
  return true
}
