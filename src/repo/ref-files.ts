import { commonDirectory, type Layout } from './discover.ts'
import { readText, statOf } from './files.ts'

/** A name with none of git's revision syntax, which does not end like an object id either. */
const PLAIN_NAME = /^[\w./-]+$(?<![0-9a-f]{4})/i

const NAMESPACES = ['refs/', 'refs/tags/', 'refs/heads/', 'refs/remotes/']

/**
 * False only when the files show that a revision does not exist, as for the `a.txt` of `git checkout a.txt`.
 * That takes a hundredth of the time of asking git.
 */
export function mayResolve(revision: string, layout: Layout): boolean {
  const common = commonDirectory(layout)
  if (!PLAIN_NAME.test(revision) || revision.includes('HEAD') || statOf(`${common}/reftable`)) return true
  const loose = [layout.gitDir, common].flatMap((directory) =>
    ['', ...NAMESPACES].map((namespace) => `${directory}/${namespace}${revision}`),
  )
  if (loose.some(statOf)) return true
  const packed = `${common}/packed-refs`
  return statOf(packed) !== undefined && (readText(packed)?.includes(revision) ?? true)
}
