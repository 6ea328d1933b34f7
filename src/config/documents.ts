import type * as Jsonc from 'jsonc-parser'
import type * as Yaml from 'yaml'
import type { Message } from '../text/message.ts'
import { locator } from '../text/position.ts'
import { onDemand } from './on-demand.ts'

/** A fault gives a place and a kind but never the text, since the file may be a link to a secret. */
export type Document = { readonly value: unknown; readonly fault?: undefined } | { readonly fault: Message }

/** Comments and trailing commas are welcome, and an empty file is an empty object. */
export function readJson(text: string): Document {
  try {
    // Plain JSON is the usual case, and is spared the loading of a parser.
    return { value: JSON.parse(text) }
  } catch {
    return readJsonWithComments(text)
  }
}

function readJsonWithComments(text: string): Document {
  const jsonc = onDemand('jsonc-parser') as typeof Jsonc
  const errors: Jsonc.ParseError[] = []
  const value: unknown = jsonc.parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [first] = errors
  if (!first) return { value: value === undefined ? {} : value }
  const cause = jsonc.printParseErrorCode(first.error).replace(/(?<=.)[A-Z]/g, ' $&')
  return { fault: syntaxFault('JSON', cause, text, first.offset) }
}

export function readYaml(text: string): Document {
  const document = (onDemand('yaml') as typeof Yaml).parseDocument(text)
  const [first] = document.errors
  if (first) return { fault: syntaxFault('YAML', first.code.replaceAll('_', ' '), text, first.pos[0]) }
  try {
    return { value: document.toJS() ?? {} }
  } catch {
    return { fault: { en: 'a YAML alias is undefined, or expands too far', zh: 'YAML 别名未定义或展开过多' } }
  }
}

function syntaxFault(language: string, cause: string, text: string, offset: number): Message {
  const { line, column } = locator(text)(offset)
  return {
    en: `invalid ${language} at line ${line}, column ${column} (${cause.toLowerCase()})`,
    zh: `第 ${line} 行第 ${column} 列的 ${language} 有误（${cause.toLowerCase()}）`,
  }
}
