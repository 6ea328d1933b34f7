/** `a/` and `a/b/` for `a/b/c` and for `a/b/c/`. */
export function parentsOf(path: string): string[] {
  const parents: string[] = []
  for (let end = path.indexOf('/'); end !== -1 && end < path.length - 1; end = path.indexOf('/', end + 1)) {
    parents.push(path.slice(0, end + 1))
  }
  return parents
}

/** The paths, and each directory that holds one, with a `/` at its end. */
export const withParents = (paths: readonly string[]): ReadonlySet<string> =>
  new Set(paths.flatMap((path) => [...parentsOf(path), path]))

/** Whether a path is `directory` or lies under it, going by their text. */
export const isWithin = (path: string, directory: string): boolean =>
  path === directory || path.startsWith(directory.endsWith('/') ? directory : `${directory}/`)

/** The folder that holds an absolute path. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/'

/** `home` is asked only for a path that starts with `~`. */
export const expandHome = (path: string, home: () => string): string => path.replace(/^~(?=\/|$)/, home)
