import { type Invocation, LIMITS, normalizePath, resolvePath, type Value } from '../analysis/index.ts'
import { textOf } from '../git/call.ts'
import { frontEnds, type ShellName } from '../guard/shells.ts'
import '../syntax/load-node.ts'
import { homeDirectory } from '../repo/system.ts'
import { snapshotNow, type SnapshotRequest, type SnapshotResult } from './take.ts'

export interface CommandRequest extends Omit<SnapshotRequest, 'directories' | 'writes'> {
  readonly shell?: ShellName
}

/** Without one of these words, a Bash or zsh command that works in another repository does not show it. */
const MAY_LEAVE = /\b(cd|chdir|pushd|rm|mv|pwsh|powershell|cmd)\b(?!\/)|\s-C\s/

const MAX_DIRECTORIES = 64

export function needsSnapshot({ command, shell = 'bash' }: Pick<CommandRequest, 'command' | 'shell'>): boolean {
  return command.length > LIMITS.size || !frontEnds[shell]().isReadOnly(command)
}

/**
 * Takes a snapshot unless the command plainly only reads. It never throws.
 * @param bounded Runs the analysis of the command, the one step that keeps no time limit of its own.
 */
export function snapshotBefore(
  { shell = 'bash', ...request }: CommandRequest,
  bounded = (analyse: () => string[]) => analyse(),
): SnapshotResult | undefined {
  let directories: readonly string[] = []
  try {
    if (!needsSnapshot({ ...request, shell })) return undefined
    const isPowerShell = shell === 'pwsh' || shell === 'powershell'
    if (isPowerShell || MAY_LEAVE.test(request.command)) directories = bounded(() => directoriesOf(request, shell))
  } catch {
    // The guard has reported the same fault, and the folder that the command starts in can still be saved.
  }
  return snapshotNow({ ...request, directories })
}

function directoriesOf({ command, cwd }: CommandRequest, shell: ShellName): string[] {
  const { invocations } = frontEnds[shell]().resolve(command, { cwd: normalizePath(cwd), home: homeDirectory() })
  const known = invocations.flatMap(placesOf).flatMap((place) => textOf(place) ?? [])
  return [...new Set(known)].slice(0, MAX_DIRECTORIES)
}

function placesOf({ program, args, cwd }: Invocation): Value[] {
  if (program === 'cd' || program === 'pushd') return []
  const followsC = (at: number) => textOf(args[at - 1]) === '-C'
  const named = args.filter((_, at) => program === 'rm' || program === 'mv' || followsC(at))
  return [cwd, ...named.map((path) => resolvePath(path, cwd))]
}
