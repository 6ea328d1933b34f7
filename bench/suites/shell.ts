// What the Git Bash row adds to a call of the host's own bash tool. Both sides run this system's bash.
import { execFileSync } from 'node:child_process'
import { type Host, startHost } from '../../test/support/host.ts'
import { bash } from '../../test/support/model.ts'
import { duration, printTable, race, type Suite } from '../measure.ts'

const ROUNDS = 1000

const heredoc = (kilobytes: number) => `: <<'END'\n${'C:\\dir "quoted" $x text\n'.repeat(kilobytes * 42)}END`

/** Linux refuses an argument over 128 KB, so the host's executor cannot run anything much longer. */
const COMMANDS = {
  '`true`': 'true',
  '`git --version`': 'git --version',
  '10 KB heredoc': heredoc(10),
  '100 KB heredoc': heredoc(100),
}

async function call(host: Host, command: string): Promise<void> {
  const result = await host.call(bash(command))
  if (result.isError) throw new Error(result.error.message)
}

export const run: Suite = async () => {
  const shellPath = execFileSync('bash', ['-c', 'command -v bash'], { encoding: 'utf8' }).trim()
  const plain = await startHost()
  const withRow = await startHost({
    settings: { gitBash: { shellPath } },
    patches: [
      { id: 'tool-bash', disabled: true },
      { id: 'gitkeel-shell', disabled: false, config: { platform: 'win32' } },
    ],
  })
  try {
    for (const host of [plain, withRow]) host.permit('danger-full-access')
    const rows = []
    for (const [name, command] of Object.entries(COMMANDS)) {
      const best = await race({ host: () => call(plain, command), row: () => call(withRow, command) }, ROUNDS)
      rows.push({
        Command: name,
        "The host's executor": duration(best.host),
        'With the Git Bash row': duration(best.row),
        Added: `${((best.row / best.host - 1) * 100).toFixed(1)}%`,
      })
    }
    printTable('One call of the bash tool', rows)
  } finally {
    for (const host of [plain, withRow]) await host.close()
  }
}
