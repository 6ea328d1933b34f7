import { type Invocation, normalizePath, resolvePath, templateOf, type Value } from '../../../analysis/index.ts'
import { fillGaps, isWildcard } from '../../../analysis/template.ts'
import { type Call, textOf } from '../../call.ts'
import type { GitContext } from '../../git-context.ts'
import { certainBefore } from '../../history.ts'
import { isWithin } from '../../paths.ts'
import { isTransferred, type Transfer, transfersBefore } from '../copies.ts'
import { lostUnder, type Takes } from '../deleted-work.ts'
import { isFromMktemp } from '../directories.ts'
import { expandGlobs } from '../globs.ts'
import { type Loss, lossOf } from '../loss.ts'
import { isIrreplaceable, isPrecious, ownFilesAt } from './irreplaceable.ts'
import type { Removal } from './removal.ts'
import { isTemporary, isVital } from './vital.ts'

/** The last part of a glob that empties its folder. */
const EVERYTHING = /(^|\/)(\*+|\*\.\*|\.\*|\.\[[!^]\.\]\*)\/?$/

/** A name with nothing special about it. A removal that takes it from a folder takes nearly everything. */
const ANY_FILE = 'some/file'

const ALWAYS_PRINTS = /^(basename|date|dirname|pwd|readlink|realpath)$/

/** Whether it picks files by their names. */
export const isSelective = ({ target, takes }: Removal): boolean => takes?.(ANY_FILE, templateOf(target)) === false

/** What a removal would lose, or `maybe` when its target cannot be known. */
export function lostByRemoval(removal: Removal, call: Call, git: GitContext): readonly Loss[] | 'maybe' {
  const { target, filesOnly, takes = () => true } = removal
  const { directory } = call.globals
  const glob = 'glob' in target ? target.glob : undefined
  const located = resolvePath(glob ?? target, directory)
  const empties = glob !== undefined && EVERYTHING.test(templateOf(glob))
  const isSweeping = (empties || !filesOnly) && !isSelective(removal)
  if (located.kind === 'unknown') {
    if ((filesOnly && !empties) || isFromMktemp(located, call, git)) return []
    const spelling = removal.argument ? git.spellingOf(removal.argument) : ''
    const isGuarded = spelling.includes(':?') || isFromSuccess(spelling, call, git)
    const ifEmpty = isSweeping && !isGuarded ? vitalIfEmpty(glob ?? target, call, git) : undefined
    return ifEmpty === undefined ? 'maybe' : [{ kind: 'vital', path: ifEmpty, ifEmpty: true }]
  }
  // A file that is named on purpose is no folder of work, and `gitkeel undo` can bring most back.
  const namesFiles = !removal.takes && !empties && !(glob && templateOf(glob).includes('**/'))
  if (filesOnly && namesFiles && !glob && !isPrecious(located.text)) return []
  const whole = realTarget(
    empties ? located.text.replace(EVERYTHING, '$1').replace(/\\(.)/g, '$1') : located.text,
    templateOf(target),
    empties,
    git,
  )
  if (isSweeping && isVital(whole, git) && !isRefused(templateOf(target), removal, call))
    return [{ kind: 'vital', path: whole }]
  if (!git.workspace) return filesOnly ? [] : 'maybe'

  const transfers = transfersBefore(call.invocation, git)
  return expandGlobs([target], directory, git.workspace).flatMap((word) => {
    const given = templateOf(word)
    if (isRefused(given, removal, call)) return []
    const path = realTarget(normalizePath(given, templateOf(directory)), given, false, git)
    const kind = git.workspace!.kindOf(path)
    if (kind === 'directory' ? filesOnly : kind && namesFiles && !isIrreplaceable(path, git)) return []
    if (glob && isSweeping && isVital(path, git)) return [{ kind: 'vital', path } as const]
    const isTaken = (file: string) => isWithin(file, path) && takes(file.slice(path.length + 1), given)
    const isLost = (file: string) =>
      isTaken(file) && !isTransferred(file, transfers, (copy) => !isTaken(copy) && !isOperand(copy, call, git))
    const here =
      !kind || isTemporary(path, git)
        ? []
        : [...lossOf('deleted', ownFilesAt(path, isLost, git)), ...lostUnder(path, isLost, call, git)]
    return [...here, ...transfers.flatMap((transfer) => movedInto(path, transfer, isTaken, call, git))]
  })
}

/** A copy is no backup when the same `rm` names it too. */
const isOperand = (path: string, { name, operands, globals }: Call, { workspace }: GitContext): boolean =>
  name === 'rm' &&
  operands.some((operand) => isWithin(path, workspace!.realPath(templateOf(resolvePath(operand, globals.directory)))))

/** `rm` refuses `.` and `..`, and no program takes an empty name. */
const isRefused = (given: string, { target, argument }: Removal, call: Call): boolean =>
  given === '' || (call.name === 'rm' && target === argument && /(^|\/)\.\.?\/*$/.test(given))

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

/** Whether a word starts with a variable that holds the output of a command which cannot have failed by now. */
function isFromSuccess(word: string, { invocation }: Call, git: GitContext): boolean {
  const name = /^"?\$\{?(\w+)/.exec(word)?.[1]
  if (name === undefined) return false
  const assignment = new RegExp(`\\b${name}="?\\$\\(\\s*$`)
  const leadOf = ({ start }: Invocation) => ({ start: Math.max(0, start - name.length - 8), end: start, direct: true })
  const source = certainBefore(invocation).find((earlier) => assignment.test(git.spellingOf(leadOf(earlier))))
  return source !== undefined && (ALWAYS_PRINTS.test(source.program ?? '') || invocation.succeeded(source) === 'yes')
}

/** A script that tests or reads its variables, or turns on `set -u`, has thought of the empty one. */
const isUnchecked = ({ invocation }: Call, { history }: GitContext): boolean =>
  textOf(invocation.parent?.name) !== 'xargs' &&
  !history
    .recentBefore(invocation)
    .some(
      ({ program, args }) =>
        /^(\[|:|test|read)$/.test(program ?? '') ||
        (program === 'set' && args.some((arg) => /^-\w*u|^nounset$/.test(templateOf(arg)))),
    )
