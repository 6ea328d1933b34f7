import { lstatSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { digest } from '../repo/digest.ts'
import { captureSnapshot } from '../repo/snapshot/capture.ts'
import { locateCheckout, refreshed, type Checkout } from '../repo/snapshot/checkout.ts'
import type { Snapshot, Target } from '../repo/snapshot/types.ts'
import { pathInside } from '../repo/system.ts'
import { Failure } from '../text/failure.ts'
import { Ledger } from './ledger/ledger.ts'
import type { RunStart } from './ledger/records.ts'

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

/** Code that is committed beside the ledger ships like any other, so only untracked files can hide in the state folder. */
export function capture(
  { checkout, excluded: folder }: Project,
  target: Target,
  earlier?: Snapshot,
): Promise<Snapshot> {
  const excluded = folder ? { tracked: `${folder}/${LEDGER_FOLDER}`, untracked: folder } : undefined
  return captureSnapshot(checkout, target, { excluded, earlier })
}

/**
 * The run's snapshot, read afresh, or nothing when the code is no longer what the run saw.
 * A caller that holds that snapshot passes it as `earlier`, which spares reading what cannot have changed.
 */
export async function recapture(project: Project, run: RunStart, earlier?: Snapshot): Promise<Snapshot | undefined> {
  const checkout = await refreshed(project.checkout)
  if (checkout.head !== run.head) return undefined
  if (earlier && run.kind === 'commit') return earlier
  const base = run.kind === 'commit' ? run.base! : undefined
  const target = { base, staged: run.kind === 'staged', includeUntracked: run.includeUntracked }
  const snapshot = await capture({ ...project, checkout }, target, earlier)
  return snapshot.id === run.targetId ? snapshot : undefined
}

/** Whether the work tree has edits that a run leaves out: uncommitted, unstaged or, for a run of the work tree, untracked. */
export async function missesEdits(project: Project, run: RunStart, { files }: Snapshot): Promise<boolean> {
  if (run.kind === 'worktree' && run.includeUntracked) return false
  const statesOf = (changed: Snapshot['files']) => changed.map(({ path, after }) => [path, after?.id])
  const onDisk = await capture(project, { includeUntracked: run.kind === 'worktree' })
  return !isDeepStrictEqual(statesOf(onDisk.files), run.kind === 'commit' ? [] : statesOf(files))
}
