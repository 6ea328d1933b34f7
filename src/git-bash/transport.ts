import { randomUUID } from 'node:crypto'
import { readFileSync, unlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, win32 } from 'node:path'
import { normalizePath } from '../analysis/path.ts'
import { quote } from '../syntax/quote.ts'
import { attempt } from '../text/failure.ts'

export interface BashProgram {
  readonly path: string
  readonly login: boolean
}

/** How to start one command, and what that leaves on disk. */
export interface Transport {
  readonly argv: readonly string[]
  readonly env: Readonly<Record<string, string>>
  /** The shell's MSYS process id, once it has started. */
  shellPid(): number | undefined
  discard(): void
}

/**
 * On its way into Git Bash an argument is cut at 8,186 characters and each `\\` is halved. So everything travels in
 * variables, and the one argument has not even a quote for Windows to escape.
 */
const ARGUMENT = 'eval $GITKEEL_START'

/** Saves the shell's id, hides these variables from the command's programs, and runs the command. */
const START = 'echo $$ 2>&- >"$GITKEEL_PID"; export -n GITKEEL_START GITKEEL_PID GITKEEL_CMD; eval -- "$GITKEEL_CMD"'

/** Windows allows a variable 32,767 characters. */
const MAX_VARIABLE_LENGTH = 30_000

/** Started without Git's launcher, this bash has no `/usr/bin` on its PATH until it reads its profile. */
const NEEDS_PROFILE = /[\\/]usr[\\/]bin[\\/]bash\.exe$/i

/** Asks programs for UTF-8, which is how the host decodes their output. */
const ENVIRONMENT = {
  LANG: 'C.UTF-8',
  LC_ALL: 'C.UTF-8',
  PYTHONUTF8: '1',
  PYTHONIOENCODING: 'utf-8',
  WSL_UTF8: '1',
  // Without it, a login profile moves to the home folder.
  CHERE_INVOKING: '1',
}

export function transport(command: string, shell: BashProgram): Transport {
  // Bash would drop it and run other words than those that were checked.
  if (command.includes('\0')) throw new Error('The command contains a NUL character, which Bash cannot receive.')

  const stem = join(tmpdir(), `gitkeel-${randomUUID()}`)
  const pidFile = `${stem}.pid`
  const scriptFile = command.length > MAX_VARIABLE_LENGTH ? `${stem}.sh` : undefined
  const login = shell.login || NEEDS_PROFILE.test(shell.path)

  return {
    argv: [shell.path, login ? '-lc' : '-c', ARGUMENT],
    env: {
      ...ENVIRONMENT,
      GITKEEL_START: START,
      GITKEEL_PID: pidFile,
      GITKEEL_CMD: scriptFile ? stow(command, scriptFile) : command,
    },
    shellPid: () => Number(attempt(() => readFileSync(pidFile, 'utf8'))) || undefined,
    discard() {
      // A shell that never started wrote no id, and a file left behind must not fail the command.
      for (const file of [pidFile, scriptFile]) if (file) attempt(() => unlinkSync(file))
    },
  }
}

/** Windows cannot start a program in `/d/x`, which is how Git Bash writes `D:\x`. */
export function nativeDirectory(directory: string): string {
  const normalized = normalizePath(directory, 'C:/')
  return /^[A-Z]:/.test(normalized) && directory.startsWith('/') ? win32.normalize(normalized) : directory
}

/** Saves a long command, and returns a short one that runs it. */
function stow(command: string, file: string): string {
  // `$(<file)` drops the newlines at the end, unless something follows them.
  writeFileSync(file, `${command}.`, { flag: 'wx', mode: 0o600 })
  return `GITKEEL_CMD=$(<${quote(file)}) && eval -- "\${GITKEEL_CMD%.}"`
}
