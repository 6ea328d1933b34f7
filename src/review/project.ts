import { lstatSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { digest } from '../repo/digest.ts'
import { captureSnapshot } from '../repo/snapshot/capture.ts'
import { locateCheckout, refreshed, type Checkout } from '../repo/snapshot/checkout.ts'
import { hasCommit, rangeOf } from '../repo/snapshot/range.ts'
import type { ChangeRange, ChangeTarget, Snapshot } from '../repo/snapshot/types.ts'
import { pathInside } from '../repo/system.ts'
import { Failure } from '../text/failure.ts'
import { Ledger } from './ledger/ledger.ts'
import type { RunStart } from './ledger/records.ts'
import { hasSeen } from './ledger/state.ts'

/** A repository with its ledger. */
export interface Project {
  readonly checkout: Checkout
  readonly ledger: Ledger
  /** The state folder, relative to the root, when it lies in the work tree. */
  readonly excluded: string | undefined
}

export interface StateLocation {
  /** `@profile`, or a folder, which is resolved against the root of the work tree. */
  readonly stateDir: string
  /** The plugin's folder in DSH's home. */
  readonly profile: string
  /** A person at the command line may name any folder. A setting may only name one in the work tree. */
  readonly anywhere?: boolean
}

/** It keeps our files apart from any that dsh-review left in the same state folder. */
const LEDGER_FOLDER = 'ledger'
const KEPT_LEDGERS = 8
const ledgers = new Map<string, Ledger>()

export async function openProject(directory: string, location: StateLocation): Promise<Project> {
  const checkout = await locateCheckout(directory)
  if (location.stateDir === '@profile') {
    const folder = join(location.profile, 'review', digest(checkout.commonDirectory, 24))
    return { checkout, ledger: ledgerIn(folder), excluded: pathInside(checkout.root, folder) }
  }
  const folder = resolve(checkout.root, location.stateDir)
  const excluded = pathInside(checkout.root, folder)
  if (!location.anywhere && (!excluded || crossesLink(checkout.root, excluded))) {
    throw new Failure({
      en: `stateDir must be "@profile" or a folder in ${checkout.root} with no symbolic link on the way.`,
      zh: `stateDir 须是“@profile”，或 ${checkout.root} 之内不经过符号链接的目录。`,
    })
  }
  return { checkout, ledger: ledgerIn(folder), excluded: excluded || undefined }
}

function crossesLink(root: string, path: string): boolean {
  return path
    .split('/')
    .map((_, index, steps) => join(root, ...steps.slice(0, index + 1)))
    .some((folder) => lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink())
}

function ledgerIn(stateFolder: string): Ledger {
  const ledger = ledgers.get(stateFolder) ?? new Ledger(join(stateFolder, LEDGER_FOLDER))
  ledgers.delete(stateFolder)
  ledgers.set(stateFolder, ledger)
  if (ledgers.size > KEPT_LEDGERS) ledgers.delete(ledgers.keys().next().value!)
  return ledger
}

export const capture = async (project: Project, target: ChangeTarget): Promise<Snapshot> =>
  captureRange(project, await rangeOf(project.checkout, target))

/** Code that is committed beside the ledger ships like any other, so only untracked files can hide in the state folder. */
export function captureRange(project: Project, range: ChangeRange, earlier?: Snapshot): Promise<Snapshot> {
  const { checkout, excluded: folder } = project
  const excluded = folder ? { tracked: `${folder}/${LEDGER_FOLDER}`, untracked: folder } : undefined
  return captureSnapshot(checkout, range, { excluded, earlier })
}

/** The run's snapshot, read afresh, or nothing when the code is no longer what the run saw. */
export async function recapture(project: Project, run: RunStart): Promise<Snapshot | undefined> {
  // A base that was rewritten may have been pruned since.
  if (run.base !== null && !(await hasCommit(project.checkout, run.base))) return undefined
  const snapshot = await captureAgain(project, run)
  return snapshot && hasSeen(run, snapshot) ? snapshot : undefined
}

/** The paths that differ from `seen`, which is the run's snapshot, or nothing while the code is what the run saw. */
export async function changesSince(project: Project, run: RunStart, seen: Snapshot): Promise<string[] | undefined> {
  const snapshot = await captureAgain(project, run, seen)
  if (snapshot && hasSeen(run, snapshot)) return undefined
  const idsOf = (files: Snapshot['files'] = []) => new Map(files.map(({ path, after }) => [path, after?.id ?? null]))
  const [then, now] = [idsOf(seen.files), idsOf(snapshot?.files)]
  return [...new Set([...then.keys(), ...now.keys()])].filter((path) => then.get(path) !== now.get(path))
}

/** An `earlier` snapshot spares reading what cannot have changed. */
async function captureAgain(project: Project, run: RunStart, earlier?: Snapshot): Promise<Snapshot | undefined> {
  const checkout = await refreshed(project.checkout)
  if (earlier?.scope === 'commit' && earlier.head === checkout.head) return earlier
  const range = { scope: earlier?.scope ?? run.kind, base: run.base, includeUntracked: run.includeUntracked }
  if (range.scope === 'commit' && checkout.head === null) return undefined
  return captureRange({ ...project, checkout }, range, earlier)
}

/** Whether tracked files have edits that a snapshot of commits or of the index leaves out. */
export async function missesEdits(project: Project, { scope, files }: Snapshot): Promise<boolean> {
  if (scope === 'worktree' || project.checkout.pinned) return false
  const statesOf = (changed: Snapshot['files']) => changed.map(({ path, after }) => [path, after?.id])
  const onDisk = await capture(project, { uncommitted: true, includeUntracked: false })
  return !isDeepStrictEqual(statesOf(onDisk.files), scope === 'commit' ? [] : statesOf(files))
}
