import { globMatcher } from '../analysis/glob.ts'
import { parentsOf } from './paths.ts'

/** Reads the lines of a `.gitignore`, and gives a test of a path from that file's folder. A folder's path ends in `/`. */
export function ignoreMatcher(lines: readonly string[]): (path: string) => boolean {
  const patterns = lines.flatMap((line) => {
    const [, negation, body = '', slash] = /^(!)?(.*?)(\/)?$/.exec(line.trimEnd()) ?? []
    if (body === '' || line.startsWith('#')) return []
    const matches = globMatcher(body.includes('/') ? body.replace(/^\//, '') : `**/${body}`, 'path')
    return [
      {
        ignores: !negation,
        matches: (path: string) => (path.endsWith('/') ? matches(path.slice(0, -1)) : !slash && matches(path)),
      },
    ]
  })
  const isNamed = (path: string) => patterns.findLast(({ matches }) => matches(path))?.ignores ?? false
  return (path) => patterns.length > 0 && [...parentsOf(path), path].some(isNamed)
}
