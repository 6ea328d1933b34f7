// Finds the line that a worker meant. Models copy gutters, shorten lines and miscount, and none of that is a lie.
import { isChanged } from '../../repo/snapshot/hunks.ts'
import type { Side } from '../../repo/snapshot/types.ts'
import type { Quote } from './finding.ts'
import type { Revision } from './revision.ts'

/** Where a worker finds the earlier version of a changed file. */
export const BEFORE_FOLDER = '.before/'

/** A shorter part of a line could be anywhere, so it counts only at the line that the worker named. */
const MIN_SEARCHED_PART = 8
const MIN_PART = 2

/** `+12 | `, `12: `, `12→`, `a.js:12:`, or the mark of a diff alone. */
const GUTTER = /^\s*(?:[+-]?\s*\d+\s*[|:→\t]|[^\s:]+:\d+:|[+-])/
const WRAPPING = /^\s*(`+|["'])(.*)\1\s*$/
const ELLIPSIS = /^\s*(\.{3}|…)|(\.{3}|…)\s*$/g

const squeeze = (line: string): string => line.replace(/\s+/g, '')

/** The paths that a quote may mean, which `Revision.load` must be given before `checkQuote`. */
export function pathsOf(revision: Revision, { file }: Pick<Quote, 'file'>): string[] {
  const written = revision.nameOf(file.replaceAll('\\', '/').replace(/^[`"']|[`"']$|:\d+(-\d+)?$/g, ''))
  const bare = written.replace(/^(a|b|\.before)\//, '')
  // The path of a copy of the tree has more folders than the file's own, and a bare name has fewer.
  const alike = revision.snapshot.files
    .map(({ path }) => path)
    .filter((path) => written.endsWith(`/${path}`) || path.endsWith(`/${written}`))
  return [...new Set([file, written, bare, ...alike])]
}

/** The quoted line in the snapshot's own words, or nothing when no line of the file reads like it. */
export function checkQuote(revision: Revision, quote: Quote): Quote | undefined {
  const named = quote.file.includes(BEFORE_FOLDER) ? 'before' : quote.side
  const sides: Side[] = named === 'after' ? ['after', 'before'] : ['before', 'after']
  const readings = readingsOf(quote.anchor)
  for (const path of pathsOf(revision, quote)) {
    const found = locate(revision, path, sides, quote.line, readings)
    if (found) return { file: revision.changeOf(path)?.path ?? path, ...found }
  }
  return undefined
}

/** Whether the snapshot has the quote exactly where it says. */
export const isInPlace = (revision: Revision, { file, side, line, anchor }: Quote): boolean =>
  revision.linesOf(file, side)[line - 1] === anchor

/** What the anchor may be a copy of, without white space. The literal reading comes first. */
function readingsOf(anchor: string): string[] {
  const readings = anchor.split('\n').flatMap((line) => {
    const unwrapped = line.replace(WRAPPING, '$2')
    const bare = unwrapped.replace(GUTTER, '')
    return [line, unwrapped, bare, bare.replace(WRAPPING, '$2').replace(/^`|`$/g, '').replace(ELLIPSIS, '')]
  })
  const all = [...new Set([anchor, ...readings].map(squeeze))].filter(Boolean)
  // Of several lines, a lone brace would match in too many places.
  const telling = all.filter((reading) => /[\p{L}\p{N}]/u.test(reading))
  return telling.length > 0 ? telling : all
}

function locate(revision: Revision, path: string, sides: Side[], named: number, readings: readonly string[]) {
  const hunks = revision.changeOf(path)?.hunks ?? []
  const isWhole = (line: string) => readings.includes(line)
  const hasPart = (length: number) => (line: string) =>
    readings.some((reading) => reading.length >= length && line.includes(reading))

  const atNamed = (side: Side, fits: (line: string) => boolean) => {
    const anchor = revision.linesOf(path, side)[named - 1]
    return anchor !== undefined && fits(squeeze(anchor)) ? { line: named, side, anchor } : undefined
  }
  const nearest = (side: Side, fits: (line: string) => boolean) => {
    const lines = revision.linesOf(path, side)
    const distance = (line: number) => Math.abs(line - named) - (isChanged(hunks, side, line) ? 0.5 : 0)
    const [line] = lines
      .flatMap((text, index) => (fits(squeeze(text)) ? [index + 1] : []))
      .sort((a, b) => distance(a) - distance(b))
    return line === undefined ? undefined : { line, side, anchor: lines[line - 1]! }
  }

  const [side, other] = sides as [Side, Side]
  const onOther = (fits: (line: string) => boolean) =>
    isChanged(hunks, other, named) ? atNamed(other, fits) : undefined
  return (
    atNamed(side, isWhole) ??
    onOther(isWhole) ??
    atNamed(side, hasPart(MIN_PART)) ??
    nearest(side, isWhole) ??
    onOther(hasPart(MIN_PART)) ??
    nearest(other, isWhole) ??
    nearest(side, hasPart(MIN_SEARCHED_PART)) ??
    nearest(other, hasPart(MIN_SEARCHED_PART))
  )
}
