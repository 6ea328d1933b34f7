import { type Invocation, LIMITS, normalizePath, resolve, resolvePath, type Value } from '../analysis/index.ts'
import { isReadOnly } from '../analysis/read-only.ts'
import { textOf } from '../git/call.ts'
import { homeDirectory } from '../repo/git-settings.ts'
import '../syntax/load-node.ts'
import { parse } from '../syntax/parse.ts'
import { snapshotNow, type SnapshotRequest, type SnapshotResult } from './take.ts'

export interface CommandRequest extends Omit<SnapshotRequest, 'directories' | 'writes'> {
  readonly shell?: string
}

/** Without one of these words, a command that works in another repository does not show it. */
const MAY_LEAVE = /\b(cd|pushd|rm|mv)\b|\s-C\s/

const MAX_DIRECTORIES = 64

export function needsSnapshot({ command, shell }: Pick<CommandRequest, 'command' | 'shell'>): boolean {
  return shell === 'pwsh' || command.length > LIMITS.size || !isReadOnly(parse(command))
}

/** Takes a snapshot unless the command plainly only reads. It never throws. */
export function snapshotBefore({ shell, ...request }: CommandRequest): SnapshotResult | undefined {
  let directories: readonly string[] = []
  try {
    if (!needsSnapshot({ ...request, shell })) return undefined
    if (MAY_LEAVE.test(request.command)) directories = directoriesOf(request)
  } catch {
    // The guard has reported the same fault, and the folder that the command starts in can still be saved.
  }
  return snapshotNow({ ...request, directories })
}

function directoriesOf({ command, cwd }: CommandRequest): string[] {
  const { invocations } = resolve(command, { cwd: normalizePath(cwd), home: homeDirectory() })
  const known = invocations.flatMap(placesOf).flatMap((place) => textOf(place) ?? [])
  return [...new Set(known)].slice(0, MAX_DIRECTORIES)
}

function placesOf({ program, args, cwd }: Invocation): Value[] {
  if (program === 'cd' || program === 'pushd') return []
  const followsC = (at: number) => textOf(args[at - 1]) === '-C'
  const named = args.filter((_, at) => program === 'rm' || program === 'mv' || followsC(at))
  return [cwd, ...named.map((path) => resolvePath(path, cwd))]
}
