import '../syntax/load-node.ts'
import { readByGitBash } from '../text/line-ends.ts'
import type { Annotation, Locale } from '../text/message.ts'
import { backslashPath } from './checks/backslash-path.ts'
import { cdDrive } from './checks/cd-drive.ts'
import { cmdlet } from './checks/cmdlet.ts'
import { escapedQuote } from './checks/escaped-quote.ts'
import type { WindowsCheck, Fault } from './checks/shared.ts'
import { cmdVariable, powershellVariable } from './checks/foreign-variables.ts'
import { nulRedirect } from './checks/nul-redirect.ts'
import { pathConversion } from './checks/path-conversion.ts'
import { powershellQuoting } from './checks/powershell-quoting.ts'
import { applyEdits, outermost } from '../text/edit.ts'
import { type Outline, outlineOf } from './outline.ts'

export interface WindowsFinding extends Annotation {
  readonly rule: string
}

export interface GitBashCheck {
  readonly denials: readonly WindowsFinding[]
  readonly rewrites: readonly WindowsFinding[]
  /** The command to suggest when there are denials, and otherwise the one to run. */
  readonly command: string
}

type Checks = Readonly<Record<string, WindowsCheck>>
type Found = Fault & { readonly rule: string }

/** These change neither which programs run nor the arguments meant for them, so they are applied unasked. */
const REWRITES: Checks = { 'nul-redirect': nulRedirect, 'path-conversion': pathConversion }

/** Correcting these would change what the guard has judged. Where two cover the same text, the first speaks. */
const DENIALS: Checks = {
  cmdlet,
  'cd-drive': cdDrive,
  'powershell-quoting': powershellQuoting,
  'powershell-variable': powershellVariable,
  'cmd-variable': cmdVariable,
  'escaped-quote': escapedQuote,
  'backslash-path': backslashPath,
}

/** One correction can uncover the next, as in `Get-Content C:\x`. */
const CORRECTION_ROUNDS = 4

/** Finds what would go wrong if `source` ran in Git Bash. */
export function checkForGitBash(source: string): GitBashCheck {
  const { text, restore } = readByGitBash(source)
  const outline = outlineOf(text)
  const denials = denialsIn(outline)
  const rewrites = run(REWRITES, outline).sort((a, b) => a.start - b.start)
  if (denials.length + rewrites.length === 0) return { denials: [], rewrites: [], command: source }

  const report = ({ rule, message, start, end }: Found): WindowsFinding => restore({ rule, message, start, end })
  return {
    denials: denials.map(report),
    rewrites: rewrites.map(report),
    command: denials.length > 0 ? correct(outline.source, denials) : edited(outline.source, rewrites),
  }
}

export function describeDenials({ denials, command }: GitBashCheck, locale: Locale): string {
  const heading = {
    en: 'This would go wrong in Git Bash, so nothing ran.',
    zh: '此命令在 Git Bash 中会出错，因此未执行。',
  }
  const advice = { en: 'Run this instead:', zh: '请改为运行：' }
  return [heading[locale], ...sentences(denials, locale), advice[locale], command].join('\n')
}

export const describeRewrites = ({ rewrites }: GitBashCheck, locale: Locale): string =>
  sentences(rewrites, locale).join('\n')

const MAX_SENTENCES = 5

const sentences = (findings: readonly WindowsFinding[], locale: Locale): string[] =>
  [...new Set(findings.map(({ message }) => message[locale]))].slice(0, MAX_SENTENCES)

function run(checks: Checks, outline: Outline): Found[] {
  const found: Found[] = []
  for (const rule in checks) for (const fault of checks[rule]!(outline)) found.push({ ...fault, rule })
  return found
}

const denialsIn = (outline: Outline): Found[] => outermost(run(DENIALS, outline))

/** Applies the edits of `denials`, and then of those that they uncover. */
function correct(source: string, denials: readonly Fault[], round = 1): string {
  const corrected = edited(source, denials)
  const remaining = round < CORRECTION_ROUNDS ? denialsIn(outlineOf(corrected)) : []
  return remaining.length === 0 ? corrected : correct(corrected, remaining, round + 1)
}

function edited(source: string, faults: readonly Fault[]): string {
  const edits = faults.flatMap((fault) => fault.edits)
  return applyEdits(source, edits)
}
