import { isChanged } from '../../repo/snapshot/hunks.ts'
import type { Finding, Quote } from '../findings/finding.ts'
import type { Revision } from '../findings/revision.ts'
import type { Review } from '../pipeline/task.ts'
import { addRows, GAP, headingOf, passagesOf } from '../plan/excerpt.ts'
import { SHARD_BYTES } from '../plan/shards.ts'
import { appendixOf } from './briefing.ts'

const WINDOW = 20

type Place = Pick<Quote, 'file' | 'side' | 'line'>

/** The code that a voter needs at hand: the diff of each file concerned, or where that is long, the lines nearby. */
export async function surroundingsOf(review: Review, findings: readonly Finding[]): Promise<string> {
  const { revision } = review.plan
  const places = findings.flatMap((finding): Place[] => [
    isInRevision(revision, finding) ? finding : { file: finding.file, side: 'after', line: finding.trail?.line ?? 1 },
    ...(finding.introducedBy ? [finding.introducedBy] : []),
  ])
  const paths = [...new Set(places.map(({ file }) => file))]
  await revision.load(paths)

  const sections = paths.map((path) => {
    const here = places.filter(({ file }) => file === path)
    return sectionOf(revision, path, here, SHARD_BYTES / paths.length)
  })
  return (
    sections.join('\n\n') +
    appendixOf(
      review,
      paths.flatMap((path) => revision.changeOf(path) ?? []),
    )
  )
}

const isInRevision = (revision: Revision, { file, side, line, anchor }: Finding): boolean =>
  side === 'after' || revision.linesOf(file, side)[line - 1] === anchor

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
