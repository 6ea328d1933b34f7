// Reads REVIEW.md. A sensitive path that is misread lowers the scrutiny in silence, so it is read as people write it.
import type { Locale, Message } from '../../text/message.ts'
import { DEPTHS, SEVERITIES, type Depth, type Severity } from '../scales.ts'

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

type Section = 'skip' | 'sensitive' | 'criteria'

const SECTIONS: readonly (readonly [Section, RegExp])[] = [
  ['skip', /^(skip|ignore|跳过|忽略)/i],
  ['sensitive', /^(sensitive|high[ -]risk|敏感|高风险)/i],
  ['criteria', /^(failure|what breaks|故障|失效)/i],
]

const BULLET = /^(?:[-*+]|\d+[.)])\s+(.+)/
const SETTING = /^(max[_-]nits|severity[_-]floor|mode)\s*[:：]\s*([^#]*)/
/** What may follow a bare glob: ` # why`, ` - why`, ` (why)` or `: why`. */
const REMARK = /(?:\s(?:#|[-–—]+\s|\()|:\s|[：（]).*/

const NO_SENSITIVE_PATH: Message = {
  en: 'The section on sensitive paths names none. Write each as a bullet.',
  zh: '敏感路径一节没有列出任何路径。请将每个路径写成一个列表项。',
}

export function parseRules(text: string, locale: Locale = 'en'): Rules {
  const rules: Rules = { skip: [], sensitive: [], criteria: [], warnings: [] }
  const lines = text
    .replace(/<!--.*?(-->|$)/gs, (comment, end) => (end ? '' : comment))
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
  /** The headings above the present line. One that names no section belongs to that of its parent. */
  let outline: { level: number; section: Section | undefined }[] = []
  const headed = new Set<Section | undefined>()
  let inCodeBlock = false
  for (const [index, line] of lines.entries()) {
    if (/^(```|~~~)/.test(line)) inCodeBlock = !inCodeBlock
    const bullet = inCodeBlock ? undefined : BULLET.exec(line)?.[1]
    const level = inCodeBlock || bullet ? 0 : headingLevel(line, lines[index + 1])
    if (level > 0) {
      outline = outline.filter((parent) => parent.level < level)
      outline.push({ level, section: sectionOf(line) ?? outline.at(-1)?.section })
    }
    const section = outline.at(-1)?.section
    headed.add(section)
    if (!section || !bullet) applySetting(rules, bullet ?? line, locale)
    else if (section === 'criteria') rules.criteria.push(bullet)
    else rules[section].push(...globsIn(bullet))
  }
  if (headed.has('sensitive') && rules.sensitive.length === 0) rules.warnings.push(NO_SENSITIVE_PATH[locale])
  return rules
}

/** 0 for a line that is no heading. */
function headingLevel(line: string, next = ''): number {
  const isUnderlined = line !== '' && /^(=+|--+)$/.test(next)
  if (isUnderlined && !line.startsWith('#')) return next.startsWith('=') ? 1 : 2
  return /^#*/.exec(line)![0].length
}

/** A number, an emoji or emphasis may come before the title. */
function sectionOf(heading: string): Section | undefined {
  const title = heading.replace(/^\P{L}+/u, '')
  return SECTIONS.find(([, start]) => start.test(title))?.[0]
}

/** The quoted names at the start of a bullet, or else its text up to a remark. */
function globsIn(bullet: string): string[] {
  const quoted = [...bullet.matchAll(/([`"'])(.+?)\1[\s,，、]*(?:and\s+)?/gy)].map((match) => match[2]!)
  return quoted.length > 0 ? quoted : [bullet.replace(REMARK, '').trimEnd()]
}

function applySetting(rules: Rules, line: string, locale: Locale): void {
  const [, key, written = ''] = SETTING.exec(line.toLowerCase().replace(/[*`"']/g, '')) ?? []
  if (key === undefined) return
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
}
