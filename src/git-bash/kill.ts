import { execFile } from 'node:child_process'
import { basename, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { systemProgram } from './machine.ts'

/** A row of Git's `ps`. The first three ids are MSYS's own; only `winpid` means anything to Windows. */
export interface MsysProcess {
  readonly pid: number
  readonly ppid: number
  readonly pgid: number
  readonly winpid: number
}

export interface ProcessControl {
  /** What Git's `ps -e` prints. */
  list(): Promise<string>
  /** Ends these Windows processes and all that they started. */
  kill(winpids: readonly number[]): Promise<void>
}

export interface RunningShell {
  shellPid(): number | undefined
  /** The host's own kill, which follows Windows' parent links from the process that it started. */
  terminate(): void
}

/** A process may fork between being listed and being killed. */
const ROUNDS = 3

/** A state letter may stand before the four ids. A zombie's Windows id may already be someone else's. */
const ROW = /^[A-Z]? *(\d+) +(\d+) +(\d+) +(\d+) (?!.*<defunct>)/gm

export function parseProcesses(listing: string): MsysProcess[] {
  return Array.from(listing.matchAll(ROW), ([, pid, ppid, pgid, winpid]) => ({
    pid: Number(pid),
    ppid: Number(ppid),
    pgid: Number(pgid),
    winpid: Number(winpid),
  }))
}

/** The processes that `family` leads or started, however remotely. Their ids join it, to find their orphans later. */
function gather(family: Set<number>, processes: readonly MsysProcess[]): MsysProcess[] {
  const belongs = ({ pid, ppid, pgid }: MsysProcess) => family.has(pid) || family.has(ppid) || family.has(pgid)
  for (let size = 0; size < family.size;) {
    size = family.size
    for (const member of processes.filter(belongs)) family.add(member.pid)
  }
  return processes.filter(belongs)
}

/**
 * Ends a shell and all that it started, and returns the Windows ids of those that would not end.
 *
 * Under MSYS, `exec` starts a new Windows process and lets the old one exit. That breaks the parent links which
 * `taskkill /T` follows, so the host's kill alone misses most of a shell's children. MSYS's own table has them.
 */
export async function killTree(shell: RunningShell, control: ProcessControl): Promise<number[]> {
  const family = new Set<number>()
  async function findMembers(): Promise<number[]> {
    const root = shell.shellPid()
    if (root === undefined) return []
    return gather(family.add(root), parseProcesses(await control.list())).map(({ winpid }) => winpid)
  }

  try {
    // While the shell lives, a child in a group of its own, such as `timeout`, still names it as its parent.
    await findMembers()
  } finally {
    shell.terminate()
  }
  let members = await findMembers()
  for (let round = 0; round < ROUNDS && members.length > 0; round++) {
    await control.kill(members)
    members = await findMembers()
  }
  return members
}

const run = promisify(execFile)
const options = { timeout: 5000, windowsHide: true }

/** Drives Git's `ps` and Windows' `taskkill`, by their full paths and through no shell. */
export function processControl(bash: string): ProcessControl {
  return {
    async list() {
      const above = dirname(dirname(bash))
      const usr = basename(above).toLowerCase() === 'usr' ? above : join(above, 'usr')
      return (await run(join(usr, 'bin', 'ps.exe'), ['-e'], options)).stdout
    },
    async kill(winpids) {
      const targets = winpids.flatMap((winpid) => ['/PID', String(winpid)])
      // It fails when any one of them has already gone. The next listing tells what is left.
      await run(systemProgram('taskkill.exe'), ['/F', '/T', ...targets], options).catch(() => {})
    },
  }
}
