import type * as Jsonc from 'jsonc-parser'
import type * as Yaml from 'yaml'
import type { Message } from '../text/message.ts'
import { locator } from '../text/position.ts'
import { onDemand } from './on-demand.ts'

export interface Document {
  /** After a syntax error in JSON, as much as could still be read. */
  readonly value?: unknown
  /** Gives a place and a kind but never the text, since the file may be a link to a secret. */
  readonly fault?: Message
}

export const UNREADABLE: Message = {
  en: 'it is not a readable file of at most 1 MiB',
  zh: '它不是可读取的、不超过 1 MiB 的普通文件',
}
const UTF_16: Message = { en: 'it is UTF-16 text, and must be saved as UTF-8', zh: '它是 UTF-16 文本，请另存为 UTF-8' }

/** Comments and trailing commas are welcome, and an empty file is an empty object. */
export function readJson(text: string): Document {
  try {
    // Plain JSON is the usual case, and is spared the loading of a parser.
    return { value: JSON.parse(text) }
  } catch {
    if (!text.includes('\0')) return readJsonWithComments(text)
    // Windows PowerShell's `>` writes UTF-16, whose ASCII is still legible between the NULs.
    return { value: readJsonWithComments(text.replaceAll('\0', '').replaceAll('\uFFFD', '')).value, fault: UTF_16 }
  }
}

function readJsonWithComments(text: string): Document {
  const jsonc = onDemand('jsonc-parser') as typeof Jsonc
  const errors: Jsonc.ParseError[] = []
  const value: unknown = jsonc.parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [first] = errors
  if (!first) return { value: value === undefined ? {} : value }
  const cause = jsonc.printParseErrorCode(first.error).replace(/(?<=.)[A-Z]/g, ' $&')
  return { value, fault: syntaxError('JSON', cause, text, first.offset) }
}

export function readYaml(text: string, customTags?: Yaml.Tags): Document {
  const document = (onDemand('yaml') as typeof Yaml).parseDocument(text, { customTags })
  const [first] = document.errors
  if (first) return { fault: syntaxError('YAML', first.code.replaceAll('_', ' '), text, first.pos[0]) }
  try {
    return { value: document.toJS() ?? {} }
  } catch {
    return { fault: { en: 'a YAML alias is undefined, or expands too far', zh: 'YAML 别名未定义或展开过多' } }
  }
}

function syntaxError(language: string, cause: string, text: string, offset: number): Message {
  const { line, column } = locator(text)(offset)
  return {
    en: `invalid ${language} at line ${line}, column ${column} (${cause.toLowerCase()})`,
    zh: `第 ${line} 行第 ${column} 列的 ${language} 有误（${cause.toLowerCase()}）`,
  }
}

/** A problem as a sentence that names its file. */
export const inFile = (file: string, { en, zh }: Message): Message => ({
  en: `${file}: ${en}.`,
  zh: `${file}：${zh}。`,
})
