// To write over an ignored `.env` or database is to delete it, and no snapshot holds it.
import { type Invocation, resolvePath, templateOf, valueOf } from '../../../analysis/index.ts'
import type { Call } from '../../call.ts'
import type { GitContext } from '../../git-context.ts'
import { transfersBy } from '../copies.ts'
import { isPrecious } from './irreplaceable.ts'
import type { Removal } from './removal.ts'

/** These learn nothing from a file that the script could use to keep its content. */
const INCURIOUS = /^(?:ls|stat|wc|chmod|echo|git)$/

/** The files with credentials or data that a call replaces unseen. */
export function replacementsBy({ invocation }: Call, git: GitContext): Removal[] {
  const redirected = invocation.redirects.flatMap(({ operator, path }) => (/^&?>\|?$/.test(operator) && path) || [])
  const written = [...redirected.map(templateOf), ...writtenBy(invocation, git)]
  return written
    .filter((path) => isPrecious(path) && !wasRead(path, invocation, git) && !isKept(path, invocation, git))
    .map((path) => ({ target: valueOf(path), filesOnly: true }))
}

function writtenBy(invocation: Invocation, git: GitContext): string[] {
  const { program = '', args, cwd } = invocation
  const has = (option: RegExp) => args.some((arg) => option.test(templateOf(arg)))
  const paths = () => args.map((arg) => templateOf(resolvePath(arg, cwd)))
  if (program === 'cp' || program === 'mv') {
    const spares = has(/^(?:-[a-z]*[nib]|--(?:no-clobber|interactive|backup))/)
    return spares ? [] : transfersBy(invocation, invocation, git).map(({ to }) => to)
  }
  if (program === 'ln') return has(/^-[a-z]*f|^--force$/) ? paths().slice(-1) : []
  return /^(?:shred|tee|truncate|unlink)$/.test(program) && !has(/^(?:-a|--append)$/) ? paths() : []
}

/** A script that tests for the file, or filters it into a new version, has thought of what is in it. */
function wasRead(path: string, invocation: Invocation, { history }: GitContext): boolean {
  const names = ({ args, cwd }: Invocation) => args.some((arg) => templateOf(resolvePath(arg, cwd)) === path)
  const learns = (earlier: Invocation) =>
    !INCURIOUS.test(earlier.program ?? '') || invocation.succeeded(earlier) === 'no'
  return history.recentBefore(invocation).some((earlier) => names(earlier) && learns(earlier))
}

/** The new text has every line of the old, as when an agent writes the file again with one more setting. */
function isKept(path: string, invocation: Invocation, { workspace }: GitContext): boolean {
  const text = [...invocation.args, ...invocation.stdin()].map(templateOf).join('\n')
  const lines = workspace?.readFile(path)?.split('\n')
  return lines?.every((line) => line.startsWith('#') || text.includes(line.trim())) ?? false
}
