import { findNodeAtLocation, parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser'
import { parse } from '../../syntax/parse.ts'
import type { Extraction } from '../rule.ts'
import { DOUBLE_QUOTED, offsetMap } from './offsets.ts'

/** npm never runs a key such as `//` or `#build`: people use them for comments. */
const COMMENT_KEY = /^(?:\/\/|#|_*comment)/i

/** The `scripts` of a package.json, each of which npm gives to `sh -c`. */
export function packageScripts(text: string): Extraction {
  const errors: ParseError[] = []
  const root = parseTree(text, errors)
  const [error] = errors
  if (error) return { start: error.offset, end: error.offset + error.length, cause: printParseErrorCode(error.error) }

  const scripts = root && findNodeAtLocation(root, ['scripts'])
  return (scripts?.children ?? []).flatMap(({ children: [key, script] = [] }) => {
    if (script?.type !== 'string' || COMMENT_KEY.test(key?.value)) return []
    const source: string = script.value
    const fileOffset = offsetMap(source, text, script.offset + 1, DOUBLE_QUOTED)
    return { source, script: parse(source), fileOffset, expressions: [] }
  })
}
