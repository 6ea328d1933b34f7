import { CommanderError } from 'commander'
import { lintFile } from '../lint/lint.ts'
import { inspect } from '../inspect.ts'
import { renderText } from '../report/text.ts'
import { renderRemarks } from '../report/verdict.ts'
import { Failure } from '../text/failure.ts'
import { say, textOptions, warn } from './output.ts'
import { createProgram } from './program.ts'
import { WARM_UP_COMMANDS } from './warm-up.ts'

/** Exit code 1 always means a finding, so a wrong call and a crash both end in 2. */
function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2
    return
  }
  // A failed system call names its cause and its path. Anything else is a bug, for which the stack helps.
  const { syscall, message, stack } = error as NodeJS.ErrnoException
  warn(error instanceof Failure ? say(error.text) : String((syscall ? message : stack) ?? error))
  process.exitCode = 2
}

export function main(): void {
  // A reader such as `head` may leave early, which changes no verdict.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => void (error.code === 'EPIPE' || fail(error)))
  process.stderr.on('error', () => {})
  try {
    createProgram().parse()
  } catch (error) {
    fail(error)
  }
}

/** V8 compiles a function at its first call, so this decides which functions the code cache holds. */
export function warmUp(): void {
  for (const command of WARM_UP_COMMANDS) {
    const { findings } = inspect(command, { cwd: '.' })
    const files = {
      'a.sh': `f() { local a=$1; case $a in b) rm -rf "$a/c" ;; esac; }\n${command}`,
      'package.json': JSON.stringify({ scripts: { a: command } }),
      'action.yml': `runs:\n  steps:\n    - shell: bash\n      run: |\n${command.replaceAll(/^/gm, '        ')}`,
    }
    renderRemarks(command, findings, textOptions)
    for (const [path, text] of Object.entries(files)) renderText(lintFile(path, text, { locale: 'en' }), textOptions)
  }
}
