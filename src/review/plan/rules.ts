// Reads REVIEW.md. A misread path lowers the scrutiny in silence, so doubt never skips a path and never drops a sensitive one.
import type { Locale, Message } from '../../text/message.ts'
import { DEPTHS, SEVERITIES, type Depth, type Severity } from '../scales.ts'
import { outlineOf } from './outline.ts'
import { isSkipRemark, sectionAfter, sectionTitled, type Section } from './sections.ts'

export interface Rules {
  skip: string[]
  sensitive: string[]
  criteria: string[]
  maxNits?: number
  severityFloor?: Severity
  mode?: Depth
  /** What was meant as a rule and cannot be used. */
  warnings: string[]
}

const SETTING = /^(max[_-]nits|severity[_-]floor|mode)\s*[:：]\s*([^#]*)/
/** What may follow a bare glob: ` # why`, ` - why`, ` (why)` or `: why`. */
const REMARK = /(?:\s(?:#|[-–—]+\s|\()|:\s|[：（]).*/
const QUOTED = /([`"'])(.+?)\1[\s,，、]*(?:and\s+)?/gy
/** A comma inside braces belongs to its glob. */
const SEPARATOR = /\s*[,，、;；](?![^{]*\})\s*(?:and\s+)?|\s+and\s+/

const NO_SENSITIVE_PATH: Message = {
  en: 'The section on sensitive paths names none. Write each as a bullet.',
  zh: '敏感路径一节没有列出任何路径。请将每个路径写成一个列表项。',
}

const notSkipped = (item: string): Message => ({
  en: `"${item}" is still reviewed, since it is not plainly in a list to skip. Put it right under a heading "Skip".`,
  zh: `“${item}”仍会被审查，因为它不明确属于跳过列表。请把它直接列在“跳过”标题之下。`,
})

export function parseRules(text: string, locale: Locale = 'en'): Rules {
  const rules: Rules = { skip: [], sensitive: [], criteria: [], warnings: [] }
  /** The headings above the present block. */
  let headings: { level: number; section: Section | undefined }[] = []
  let section: Section | undefined
  let namesSensitive = false
  for (const block of outlineOf(text)) {
    const isRuleItem = block.kind === 'item' && section !== undefined
    if (!isRuleItem && applySetting(rules, block.text, locale)) continue
    if (block.kind === 'heading') {
      headings = headings.filter(({ level }) => level < block.level)
      section = sectionTitled(block.text, headings.at(-1)?.section)
      headings.push({ level: block.level, section })
      namesSensitive ||= section === 'sensitive'
    } else if (block.kind === 'prose') section = sectionAfter(block.text, section)
    else if (isRuleItem) addItem(rules, section!, block.text, locale)
  }
  if (namesSensitive && rules.sensitive.length === 0) rules.warnings.push(NO_SENSITIVE_PATH[locale])
  return rules
}

function addItem(rules: Rules, section: Section, item: string, locale: Locale): void {
  const { globs, remark } = globsIn(item)
  if (section === 'criteria') rules.criteria.push(item)
  else if (section === 'sensitive') rules.sensitive.push(...globs)
  else if (section === 'skip' && (isSkipRemark(remark) || globs[0]!.startsWith('!'))) rules.skip.push(...globs)
  else rules.warnings.push(notSkipped(item)[locale])
}

/** The quoted names at the start of an item, or else its text up to a remark. */
function globsIn(item: string): { globs: string[]; remark: string } {
  const text = item.replace(/^\*\*(`.+?`)\*\*/, '$1')
  const quoted = [...text.matchAll(QUOTED)]
  if (quoted.length > 0) return { globs: quoted.map((match) => match[2]!), remark: text.replace(QUOTED, '') }
  const bare = text.replace(REMARK, '').trimEnd()
  return { globs: bare.split(SEPARATOR).filter((glob, index) => glob || index === 0), remark: text.slice(bare.length) }
}

/** Returns whether the line is a setting, a wrong one included. */
function applySetting(rules: Rules, line: string, locale: Locale): boolean {
  const [, key, written = ''] = SETTING.exec(line.toLowerCase().replace(/[*`"']/g, '')) ?? []
  if (key === undefined) return false
  const value = written.trim()
  const name = key.replace('-', '_')
  const floor = SEVERITIES.find((severity) => severity === value)
  const mode = DEPTHS.find((depth) => depth === value)
  if (name === 'max_nits' && /^\d+$/.test(value)) rules.maxNits = Number(value)
  else if (name === 'severity_floor' && floor) rules.severityFloor = floor
  else if (name === 'mode' && mode) rules.mode = mode
  else {
    const expected = { max_nits: ['0', '1', '2', '...'], severity_floor: SEVERITIES, mode: DEPTHS }[name]!
    const warning = {
      en: `"${line}" was ignored. Expected: ${expected.join(', ')}.`,
      zh: `已忽略“${line}”。可选值：${expected.join('、')}。`,
    }
    rules.warnings.push(warning[locale])
  }
  return true
}
