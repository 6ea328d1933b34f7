import { lintFile } from '../lint/lint.ts'
import { inspect } from '../inspect.ts'
import { renderText } from '../report/text.ts'
import { renderRemarks } from '../report/verdict.ts'
import { textOptions } from './output.ts'
import { createProgram } from './program.ts'
import { runProgram } from './run-program.ts'
import { WARM_UP_COMMANDS } from './warm-up.ts'

export const main = (): void => runProgram(createProgram())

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
