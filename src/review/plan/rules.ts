import picomatch from 'picomatch'
import type { Checkout } from '../../repo/snapshot/checkout.ts'
import { linesOf } from '../../repo/snapshot/hunks.ts'
import { readCommitted } from '../../repo/snapshot/objects.ts'
import { DEPTHS, SEVERITIES, type Depth, type Severity } from '../scales.ts'

/** The first that exists is used. */
export const RULE_FILES = ['REVIEW.md', '.dsh-review/REVIEW.md', 'docs/REVIEW.md']
const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md']
const MAX_RULES_LENGTH = 32 * 1024
const MAX_INSTRUCTIONS_LENGTH = 16 * 1024

export interface Rules {
  skip: string[]
  sensitive: string[]
  criteria: string[]
  maxNits?: number
  severityFloor?: Severity
  mode?: Depth
  /** Lines that look like a setting but are not a valid one. */
  warnings: string[]
}

export interface Guidance {
  readonly rules: Rules
  /** What workers are shown. */
  readonly documents: readonly { readonly path: string; readonly text: string }[]
}

const SECTIONS = [
  ['skip', /^(skip|ignore)/i],
  ['sensitive', /^(sensitive|high[ -]risk)/i],
  ['criteria', /^(failure|what breaks)/i],
] as const

/** Always from the base commit: otherwise a change could write the rules that it is judged by. */
export async function readGuidance(checkout: Checkout, base: string | null): Promise<Guidance> {
  const texts = await readCommitted(checkout, base, [...RULE_FILES, ...INSTRUCTION_FILES])
  const ruleFile = RULE_FILES.find((path) => texts.has(path))
  const rulesText = ruleFile === undefined ? '' : texts.get(ruleFile)
  // Going on without it would drop its sensitive paths in silence.
  if (rulesText === undefined) throw new Error(`${ruleFile} of ${base} is not UTF-8 text. Save it so, and commit it.`)
  const documents = [...texts]
    .filter(([path]) => path === ruleFile || INSTRUCTION_FILES.includes(path))
    .map(([path, text = '']) => {
      const limit = path === ruleFile ? MAX_RULES_LENGTH : MAX_INSTRUCTIONS_LENGTH
      return { path, text: linesOf(text).join('\n').slice(0, limit) }
    })
  return { rules: parseRules(rulesText), documents }
}

export function parseRules(text: string): Rules {
  const rules: Rules = { skip: [], sensitive: [], criteria: [], warnings: [] }
  let section: (typeof SECTIONS)[number][0] | undefined
  let inCodeBlock = false
  for (const line of text.split(/[\r\n]/).map((raw) => raw.trim())) {
    if (/^(```|~~~)/.test(line)) inCodeBlock = !inCodeBlock
    const heading = inCodeBlock ? undefined : /^#+\s*(.*)/.exec(line)?.[1]
    const bullet = inCodeBlock ? undefined : /^(?:[-*+]|\d+\.)\s+(.+)/.exec(line)?.[1]
    if (heading !== undefined) section = SECTIONS.find(([, title]) => title.test(heading))?.[0]
    else if (section === 'criteria' && bullet) rules.criteria.push(bullet)
    else if (section && bullet) rules[section].push(/^`([^`]+)`/.exec(bullet)?.[1] ?? bullet)
    else applySetting(rules, bullet ?? line)
  }
  return rules
}

function applySetting(rules: Rules, line: string): void {
  const [, name, value = ''] = /^(max_nits|severity_floor|mode)\s*:\s*(.*)/.exec(line.toLowerCase()) ?? []
  if (name === undefined) return
  const floor = SEVERITIES.find((severity) => severity === value)
  const mode = DEPTHS.find((depth) => depth === value)
  if (name === 'max_nits' && /^\d+$/.test(value)) rules.maxNits = Number(value)
  else if (name === 'severity_floor' && floor) rules.severityFloor = floor
  else if (name === 'mode' && mode) rules.mode = mode
  else {
    const expected = { max_nits: ['a whole number'], severity_floor: SEVERITIES, mode: DEPTHS }[name]!
    rules.warnings.push(`"${line}" was ignored. Expected: ${expected.join(', ')}.`)
  }
}

/** Returns the first glob that a path matches. As in .gitignore, a bare name matches at any depth, and so do folders. */
export function globFinder(globs: readonly string[]): (path: string) => string | undefined {
  const matchers = globs.map((glob) => {
    const name = glob.replace(/\/+$/, '')
    const pattern = name.includes('/') ? name.replace(/^\.?\//, '') : `**/${name}`
    return { glob, matches: picomatch([pattern, `${pattern}/**/*`], { dot: true, nonegate: true }) }
  })
  return (path) => matchers.find(({ matches }) => matches(path))?.glob
}
