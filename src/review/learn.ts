import { collapse } from './findings/identity.ts'
import type { LedgerState } from './ledger/state.ts'
import { rankBy } from './statistics.ts'

const EXAMPLES = 3

/** Drafts criteria for REVIEW.md from the defects that were found here and fixed. */
export function learn(state: LedgerState) {
  const fixed = [...state.findings.values()].filter((entry) => entry.fixed).map(({ finding }) => finding)
  const groups = rankBy(fixed, ({ classOfBug, kind }) => collapse(classOfBug || kind).toLowerCase())
  const classes = groups.map(([classOfBug, findings]) => ({
    classOfBug,
    count: findings.length,
    examples: findings.slice(-EXAMPLES).map(({ file, message }) => ({ file, message })),
  }))
  // Each goes on one line, so that a model's wording cannot start a section or a setting of its own.
  const bullets = classes.map(({ classOfBug, count, examples }) => {
    const { file, message } = examples.at(-1)!
    return collapse(`- Look for ${classOfBug} defects (${count} fixed here). In ${file}: ${message}`)
  })
  return { classes, draft: bullets.length === 0 ? '' : `## Failure modes\n\n${bullets.join('\n')}\n` }
}
