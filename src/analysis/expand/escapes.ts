import { NAMED_ESCAPES } from '../../syntax/escapes.ts'
import type { Template } from '../template.ts'

const COMMON = String.raw`x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|[abeEfnrtv\\]`

/** `echo -e`, printf's `%b` and printf's format differ in their octal numbers, in `\c` and in quotes. */
const DIALECTS = {
  echo: String.raw`0[0-7]{0,3}|c[^]*`,
  argument: String.raw`0[0-7]{0,3}|[0-7]{1,3}|c[^]*`,
  format: String.raw`[0-7]{1,3}|["'?]`,
}

/** Resolves backslash escapes. A `\c` drops the rest, and has `stopped` all further output. */
export function decodeEscapes(source: Template, dialect: keyof typeof DIALECTS): { text: Template; stopped: boolean } {
  let stopped = false
  if (!source.includes('\\')) return { text: source, stopped }
  const escape = new RegExp(String.raw`\\(${COMMON}|${DIALECTS[dialect]})`, 'g')
  const text = source.replace(new RegExp(`(?:${escape.source})+`, 'g'), (run) => {
    // Neighbouring escapes may be the bytes of one character.
    const bytes = [...run.matchAll(escape)].flatMap(([, body]) => {
      stopped ||= body![0] === 'c'
      return stopped ? [] : bytesOf(body!)
    })
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(Uint8Array.from(bytes))
  })
  return { text, stopped }
}

function bytesOf(body: string): number[] {
  if (/^\d/.test(body)) return [parseInt(body, 8)]
  if (body.length === 1) return [NAMED_ESCAPES[body]!.charCodeAt(0)]
  const code = parseInt(body.slice(1), 16)
  return body[0] === 'x' ? [code] : [...new TextEncoder().encode(String.fromCodePoint(Math.min(code, 0x10ffff)))]
}

/** Removes one level of quotes and backslashes. */
export const unquote = (item: Template): Template => item.replace(/"([^"]*)"|'([^']*)'|\\([^])/g, '$1$2$3')
