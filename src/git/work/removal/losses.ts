import { normalizePath, resolvePath, templateOf, type Value } from '../../../analysis/index.ts'
import { fillGaps, isWildcard } from '../../../analysis/template.ts'
import { type Call, textOf } from '../../call.ts'
import type { GitContext } from '../../git-context.ts'
import { isWithin } from '../../parents.ts'
import { isTransferred, type Transfer, transfersBefore } from '../copies.ts'
import { lostUnder, type Takes } from '../deleted-work.ts'
import { isFromMktemp } from '../directories.ts'
import { expandGlobs } from '../globs.ts'
import type { Loss } from '../loss.ts'
import type { Removal } from './removal.ts'
import { isTemporary, isVital } from './vital.ts'

/** The last part of a glob that empties its folder. */
const EVERYTHING = /(^|\/)(\*+|\*\.\*|\.\*|\.\[[!^]\.\]\*)\/?$/

/** A name with nothing special about it. A removal that takes it from a folder takes nearly everything. */
const ANY_FILE = 'some/file'

/** What a removal would lose, or `maybe` when its target cannot be known. */
export function lostByRemoval(removal: Removal, call: Call, git: GitContext): readonly Loss[] | 'maybe' {
  const { target, takes = () => true } = removal
  const { directory } = call.globals
  const glob = 'glob' in target ? target.glob : undefined
  const located = resolvePath(glob ?? target, directory)
  const isSweeping = takes(ANY_FILE, templateOf(target))
  if (located.kind === 'unknown') {
    if (isFromMktemp(located, call, git)) return []
    const ifEmpty = isSweeping ? vitalIfEmpty(glob ?? target, call, git) : undefined
    return ifEmpty === undefined ? 'maybe' : [{ kind: 'vital', path: ifEmpty, ifEmpty: true }]
  }
  const empties = glob !== undefined && EVERYTHING.test(templateOf(glob))
  const whole = realTarget(
    empties ? located.text.replace(EVERYTHING, '$1').replace(/\\(.)/g, '$1') : located.text,
    templateOf(target),
    empties,
    git,
  )
  if (isSweeping && isVital(whole, git) && !isRefused(templateOf(target), call)) return [{ kind: 'vital', path: whole }]
  if (!git.workspace) return 'maybe'

  const transfers = transfersBefore(call.invocation, git)
  return expandGlobs([target], directory, git.workspace).flatMap((word) => {
    const given = templateOf(word)
    if (isRefused(given, call)) return []
    const path = realTarget(normalizePath(given, templateOf(directory)), given, false, git)
    if (glob && isSweeping && isVital(path, git)) return [{ kind: 'vital', path } as const]
    const isTaken = (file: string) => isWithin(file, path) && takes(file.slice(path.length + 1), given)
    // One file, named on purpose, is no folder of work, and `gitkeel undo` can bring it back.
    const isOneFile = !empties && !removal.takes && git.workspace!.kindOf(path) !== 'directory'
    const here =
      isOneFile || isTemporary(path, git)
        ? []
        : lostUnder(
            path,
            (file) => isTaken(file) && !isTransferred(file, transfers, (copy) => !isTaken(copy)),
            call,
            git,
          )
    return [...here, ...transfers.flatMap((transfer) => movedInto(path, transfer, isTaken, call, git))]
  })
}

/** `rm` refuses `.` and `..`, and no program takes an empty name. */
const isRefused = (given: string, call: Call): boolean =>
  given === '' || (call.name === 'rm' && /(^|\/)\.\.?\/*$/.test(given))

/** A link at the end of a path is removed and not followed, unless a slash comes after it. */
function realTarget(path: string, given: string, follows: boolean, { workspace }: GitContext): string {
  const normal = normalizePath(path)
  return !workspace || (!follows && !given.endsWith('/') && workspace.kindOf(normal) === 'link')
    ? normal
    : workspace.realPath(normal)
}

/** The work that an earlier `mv` has put in the way of the removal. */
function movedInto(path: string, { from, to, moves }: Transfer, isTaken: Takes, call: Call, git: GitContext): Loss[] {
  if (!moves || isWithin(from, path) || !(isWithin(to, path) || isWithin(path, to)) || isTemporary(from, git)) return []
  return git.workspace!.kindOf(from) ? lostUnder(from, (file) => isTaken(to + file.slice(from.length)), call, git) : []
}

/** In `rm -rf "$OUT"/*`, a variable that turns out to be empty leaves the root, and in `~/$name` the home folder. */
function vitalIfEmpty(target: Value, call: Call, git: GitContext): string | undefined {
  const text = fillGaps(templateOf(target), (gap) => (isWildcard(gap) ? '*' : ''))
  // In a script on disk, the analysis knows which variables are missing.
  if (!text.startsWith('/') || call.invocation.origin || !isUnchecked(call, git)) return undefined
  const path = normalizePath(text.replace(EVERYTHING, '/'))
  return path === '/' || path === git.home ? path : undefined
}

/** A script that tests or reads its variables, or turns on `set -u`, has thought of the empty one. */
const isUnchecked = ({ invocation }: Call, { history }: GitContext): boolean =>
  textOf(invocation.parent?.name) !== 'xargs' &&
  !history
    .recentBefore(invocation)
    .some(
      ({ program, args }) =>
        /^(\[|test|read)$/.test(program ?? '') ||
        (program === 'set' && args.some((arg) => /^-\w*u|^nounset$/.test(templateOf(arg)))),
    )
