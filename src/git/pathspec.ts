import { globMatcher } from '../analysis/glob.ts'
import { normalizePath, templateOf, type Value } from '../analysis/index.ts'
import { fillGaps } from '../analysis/template.ts'
import { parentsOf } from './paths.ts'

const MAGIC = /^:(?:\(([^)]*)\)|([/!^]*):?)/
const WILDCARD = /[*?[\\]/

/** Each is tried on every path. Any further one is taken to include all that it might, and to exclude nothing. */
const MAX_WILDCARDS = 32

interface Pattern {
  /** Absolute, and in lower case if it ignores case. */
  readonly text: string
  readonly ignoresCase: boolean
  /** Where its first wildcard stands, or -1. */
  readonly wildcardAt: number
  readonly mode: 'text' | 'path'
  readonly excludes: boolean
  readonly known: boolean
}

/**
 * Gives a test of whether a path, from the root of the work tree, is among those that the pathspecs select.
 * No pathspec selects everything, and an unknown one selects all that it might.
 */
export function selector(pathspecs: readonly Value[], directory: string, root: string): (path: string) => boolean {
  if (pathspecs.length === 0) return () => true
  const patterns = pathspecs.map((pathspec) => patternOf(pathspec, directory, root))
  const included = patterns.filter(({ excludes }) => !excludes)
  const isIncluded = included.length > 0 ? anyOf(included) : () => true
  const isExcluded = anyOf(patterns.filter(({ excludes, known }) => excludes && known))
  return (path) => isIncluded(`${root}/${path}`) && !isExcluded(`${root}/${path}`)
}

/** The time for a path does not grow with the number of patterns: names are looked up, and wildcards are few. */
function anyOf(patterns: readonly Pattern[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false
  const exact = new Set<string>()
  const folded = new Set<string>()
  const matchers: ((path: string) => boolean)[] = []
  for (const { text, ignoresCase, wildcardAt, mode, excludes } of patterns) {
    const names = ignoresCase ? folded : exact
    // Git tries a pattern as a plain name first, which is how `[id].ts` finds its file.
    names.add(asFolder(text))
    if (wildcardAt === -1) continue
    const prefix = text.slice(0, text.lastIndexOf('/', wildcardAt) + 1)
    if (matchers.length < MAX_WILDCARDS) {
      const matches = globMatcher(text.slice(prefix.length), mode)
      const under = (path: string) => path.startsWith(prefix) && matches(path.slice(prefix.length))
      matchers.push(ignoresCase ? (path) => under(path.toLowerCase()) : under)
    } else if (!excludes) names.add(prefix)
  }
  return (path) => {
    const names = [...parentsOf(path), asFolder(path)]
    const isNamed = names.some((name) => exact.has(name) || (folded.size > 0 && folded.has(name.toLowerCase())))
    return isNamed || matchers.some((matches) => matches(path))
  }
}

const asFolder = (path: string): string => (path.endsWith('/') ? path : `${path}/`)

function patternOf(pathspec: Value, directory: string, root: string): Pattern {
  // Under `find . -exec`, what follows the dot starts with a slash.
  const given = fillGaps(templateOf(pathspec), () => '*').replace(/^\.\*$/, pathspec.kind === 'known' ? '$&' : '*')
  const [magic = '', long = '', short = ''] = MAGIC.exec(given) ?? []
  const words = long.split(',')
  const known = pathspec.kind === 'known'
  const fromTop = short.includes('/') || words.includes('top') || (!known && !pathspec.prefix)
  const path = normalizePath(given.slice(magic.length) || '.', fromTop ? root : directory)
  // An unknown pathspec may name a folder, and so select the files under it.
  const text = known || path.endsWith('*') ? path : `${path}*`
  const ignoresCase = words.includes('icase')
  // A bracket in the name of the folder that the pathspec starts from is no wildcard.
  const base = [directory, root].find((folder) => text.startsWith(`${folder}/`))?.length ?? 0
  const found = words.includes('literal') ? -1 : text.slice(base).search(WILDCARD)
  return {
    text: ignoresCase ? text.toLowerCase() : text,
    ignoresCase,
    wildcardAt: found === -1 ? -1 : base + found,
    mode: words.includes('glob') ? 'path' : 'text',
    excludes: /[!^]/.test(short) || words.includes('exclude'),
    known,
  }
}
