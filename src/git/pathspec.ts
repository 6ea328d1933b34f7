import { normalizePath, templateOf, type Value } from '../analysis/index.ts'
import { fillGaps } from '../analysis/template.ts'
import { matchesWildcard } from './wildcard.ts'

const MAGIC = /^:(?:\(([^)]*)\)|([/!^]*):?)/

/**
 * Gives a test of whether a path, from the root of the work tree, is among those that the pathspecs select.
 * No pathspec selects everything, and an unknown one selects all that it might.
 */
export function selector(pathspecs: readonly Value[], directory: string, root: string): (path: string) => boolean {
  const patterns = pathspecs.map((pathspec) => patternOf(pathspec, directory, root))
  const included = patterns.filter(({ excludes }) => !excludes)
  const excluded = patterns.filter(({ excludes, known }) => excludes && known)
  return (path) =>
    (included.length === 0 || included.some(({ matches }) => matches(path))) &&
    !excluded.some(({ matches }) => matches(path))
}

function patternOf(pathspec: Value, directory: string, root: string) {
  const given = fillGaps(templateOf(pathspec), () => '*')
  const [magic = '', long = '', short = ''] = MAGIC.exec(given) ?? []
  const words = long.split(',')
  const fromTop = short.includes('/') || words.includes('top') || (pathspec.kind === 'unknown' && !pathspec.prefix)
  const fold = (text: string) => (words.includes('icase') ? text.toLowerCase() : text)
  const pattern = fold(normalizePath(given.slice(magic.length) || '.', fromTop ? root : directory))
  // `**/` may also stand for no directory at all.
  const wildcard = words.includes('literal') || !/[*?[]/.test(pattern) ? undefined : pattern.replaceAll('**/', '*')
  return {
    known: pathspec.kind === 'known',
    excludes: /[!^]/.test(short) || words.includes('exclude'),
    matches(path: string): boolean {
      const full = fold(`${root}/${path}`)
      if (full === pattern || full.startsWith(`${pattern}/`)) return true
      return wildcard !== undefined && (matchesWildcard(wildcard, full) || matchesWildcard(`${wildcard}/*`, full))
    },
  }
}
