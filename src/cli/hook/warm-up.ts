import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { frontEnds } from '../../guard/shells.ts'
import { runGitSync } from '../../repo/git.ts'
import { snapshotBefore } from '../../undo/before-command.ts'
import { WARM_UP_COMMANDS } from '../warm-up.ts'
import { answerEvent } from './event.ts'

/**
 * V8 compiles a function at its first call, so this decides which functions the code cache holds. It works in a
 * scratch folder, and leaves nothing in the user's log or snapshots.
 */
export function warmUp(): void {
  warmUpPowerShell()
  const { env, platform } = process
  const cwd = mkdtempSync(join(tmpdir(), 'gitkeel-'))
  env.GITKEEL_LOG = 'off'
  try {
    const options = { env, platform, locale: 'en', userWide: false, takesSnapshots: false } as const
    runGitSync(['init', '--template='], { cwd })
    writeFileSync(join(cwd, 'package.json'), '{ "scripts": { "test": "./build.sh && vitest run" } }')
    writeFileSync(
      join(cwd, 'build.sh'),
      '#!/bin/sh\nset -e\ncd "$(dirname "$0")"\nrm -rf dist\n[ -n "${A:-}" ] || tsc "$@"\n',
    )
    for (const command of [...WARM_UP_COMMANDS, 'npm test'])
      answerEvent({ cwd, tool_input: { command } }, 'claude', options)

    writeFileSync(join(cwd, 'work'), 'work')
    // The second snapshot finds nothing changed, as most do.
    const request = { command: 'make', cwd, source: 'claude', storeFolder: join(cwd, '.git/undo') }
    for (let round = 0; round < 2; round++) snapshotBefore(request)
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}

function warmUpPowerShell(): void {
  const command = `Set-Location app; $m = @"\nfix: $($env:X.Trim())\n"@; foreach ($f in 'a', 'b') { Remove-Item $f -Force }
    if (-not $?) { exit 1 }; git commit -m $m 2>&1 | Where-Object { $_ -match 'a' } | Select-Object -Last 3 > $null`
  frontEnds.pwsh().resolve(command, { cwd: '/' })
  frontEnds.pwsh().isReadOnly(command)
}
