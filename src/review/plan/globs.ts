import picomatch from 'picomatch'

/**
 * Returns the glob that a path matches. As in .gitignore, a bare name matches at any depth, a folder covers all that
 * is in it, and a later `!glob` makes an exception.
 */
export function globFinder(globs: readonly string[]): (path: string) => string | undefined {
  const matchers = globs.map((glob) => ({ glob, matches: matcherOf(glob.replace(/^!/, '')) }))
  return (path) => {
    const glob = matchers.findLast(({ matches }) => matches(path))?.glob
    return glob?.startsWith('!') ? undefined : glob
  }
}

/** Whether a `!glob` takes a path out again, which also holds against the rules that are built in. */
export function exceptionFinder(globs: readonly string[]): (path: string) => boolean {
  const excepted = globFinder(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)))
  return (path) => excepted(path) !== undefined
}

function matcherOf(glob: string): (path: string) => boolean {
  const name = glob
    // On Windows people write `src\keys`, and in Markdown `\_` for `_`.
    .replace(/\\(?![_()[\]])/g, '/')
    .replace(/\/+$/, '')
    // A folder may be called `(admin)`, which picomatch would read as a group.
    .replace(/(?<![\\@!?*+])\(([^()]*)\)/g, '\\($1\\)')
  const pattern = name.includes('/') ? name.replace(/^\.?\//, '') : `**/${name}`
  return picomatch([pattern, `${pattern}/**/*`], { dot: true, nonegate: true, flags: 's' })
}
