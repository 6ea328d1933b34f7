import { execFile } from 'node:child_process'
import { basename, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import type { ProcessControl } from './kill.ts'
import { systemProgram } from './machine.ts'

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
