import { isChanged } from '../../repo/snapshot/hunks.ts'
import type { ReviewFinding, Quote } from '../findings/finding.ts'
import { isInPlace } from '../findings/quotes.ts'
import type { Revision } from '../findings/revision.ts'
import type { RunStart } from '../ledger/records.ts'
import type { Review } from '../pipeline/task.ts'
import { addRows, GAP, headingOf, passagesBetween, passagesOf } from '../plan/excerpt.ts'
import type { ReviewPlan } from '../plan/plan.ts'
import { SHARD_BYTES } from '../plan/shards.ts'
import { otherChanges } from './briefing.ts'

const WINDOW = 20
const MAX_EDITED_FILES = 200

type Place = Pick<Quote, 'file' | 'side' | 'line'>

/** The code that a voter needs at hand: the diff of each file concerned, or where that is long, the lines nearby. */
export async function surroundingsOf(plan: ReviewPlan, findings: readonly ReviewFinding[]): Promise<string> {
  const { revision } = plan
  const places = findings.flatMap((finding): Place[] => [
    finding.side === 'after' || isInPlace(revision, finding)
      ? finding
      : { file: finding.file, side: 'after', line: finding.trail?.line ?? 1 },
    ...(finding.introducedBy ? [finding.introducedBy] : []),
  ])
  const paths = [...new Set(places.map(({ file }) => file))]
  await revision.load(paths)

  const sections = paths.map((path) => {
    const here = places.filter(({ file }) => file === path)
    return sectionOf(revision, path, here, SHARD_BYTES / paths.length)
  })
  const shown = paths.flatMap((path) => revision.changeOf(path) ?? [])
  return sections.join('\n\n') + otherChanges(plan, shown)
}

/** What the author has edited since `run`, in any file. The files of the findings come first. */
export async function editsSince(
  { plan, history }: Review,
  run: RunStart,
  findings: readonly ReviewFinding[],
): Promise<string> {
  const skipped = new Set(plan.skipped.map(({ path }) => path))
  const all = new Set([...findings.map(({ file }) => file), ...(await history.pathsSince(run))])
  const paths = [...all].filter((path) => !skipped.has(path)).slice(0, MAX_EDITED_FILES)
  await plan.revision.load(paths)

  const sections: string[] = []
  let room = SHARD_BYTES
  for (const path of paths) {
    const present = plan.revision.textOf(path, 'after')
    // A file with no text may be a secret one, whose earlier text must not be shown either.
    if (present === undefined) continue
    const { earlier, hunks } = await history.editSince(run, path)
    if (hunks.length === 0) continue
    const passages = passagesBetween(earlier, present, hunks).map((rows) => rows.join('\n'))
    // The lines of the earlier round are on neither side of the change, so they get no number to be quoted by.
    const text = passages.join(`\n${GAP}\n`).replace(/^-\d+ \|/gm, '- |')
    const fits = text.length <= room
    if (fits) room -= text.length
    sections.push(`=== ${JSON.stringify(path)} (edited)\n${fits ? text : 'Too long to show. Read the file.'}`)
  }
  return sections.join('\n\n')
}

function sectionOf(revision: Revision, path: string, places: readonly Place[], room: number): string {
  const change = revision.changeOf(path)
  const passages = change ? passagesOf(change).map((rows) => rows.join('\n')) : []
  const fits = passages.join('').length <= room
  const isShown = ({ side, line }: Place) => fits && isChanged(change?.hunks ?? [], side, line)
  const windows = places.filter((place) => !isShown(place)).map((place) => windowAt(revision, place))
  const heading = change ? headingOf(change) : `=== ${JSON.stringify(path)} (unchanged)`
  return `${heading}\n${[...(fits ? passages : []), ...new Set(windows)].join(`\n${GAP}\n`)}`
}

function windowAt(revision: Revision, { file, side, line }: Place): string {
  const rows = [`Around line ${line}, ${side} the change, with no marks:`]
  addRows(rows, ' ', revision.linesOf(file, side), Math.max(0, line - 1 - WINDOW), line + WINDOW)
  return rows.join('\n').slice(0, SHARD_BYTES)
}
