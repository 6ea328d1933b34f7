import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { Command, CommanderError, Option } from 'commander'
import { printable } from '../../report/paint.ts'
import type { GateReport } from '../../review/gate/report.ts'
import { Failure, messageOf } from '../../text/failure.ts'
import { localeOf } from '../../repo/locale.ts'
import { paintFor } from '../terminal.ts'

const ERROR = 2

interface Flags {
  readonly run?: string
  readonly root: string
  readonly stateDir: string
  readonly aiOnly?: boolean
  readonly base?: string
  readonly staged?: boolean
  readonly format: 'json' | 'text' | 'sarif'
}

const EPILOGUE = `
Exit status: 0 passed, 1 blocked (as when there is no review yet), 2 error.
Without --ai-only it needs gh, GITHUB_TOKEN and GITHUB_EVENT_PATH. It never posts, approves or merges.

Example:
  dsh-review-gate --ai-only --format text`

function readFlags(args: readonly string[]): Flags {
  const program = new Command('dsh-review-gate')
    .description('Passes only when the present code has a complete, independent review with nothing left open.')
    .addOption(new Option('--run <id>', 'the run to judge (default: the latest)').conflicts(['base', 'staged']))
    .option('--base <ref>', 'judge the review of the commits since <ref>')
    .option('--staged', 'judge the review of the staged change')
    .option('--root <path>', 'the repository', '.')
    .option('--state-dir <dir>', "the ledger's state folder, relative to the repository", '@profile')
    .option('--ai-only', 'leave out the checks, threads and approvals on GitHub')
    .addOption(new Option('--format <format>', 'what to print').choices(['json', 'text', 'sarif']).default('json'))
    .addHelpText('after', EPILOGUE)
    .exitOverride()
  return program.parse(args, { from: 'user' }).opts()
}

/** As DSH finds it: a blank variable is unset, and `~` is the home folder. */
const dshHome = (): string => resolve((process.env.DSH_HOME?.trim() || '~/.dsh').replace(/^~(?=$|[\\/])/, homedir))

async function judge({ run: runId, base, staged, root, stateDir, aiOnly, format }: Flags): Promise<GateReport> {
  // An unset variable in a script must not turn into a question about another change.
  if ([runId, base, root, stateDir].includes('')) {
    throw new Failure({ en: 'An option has an empty value.', zh: '有选项的值为空。' })
  }
  const [{ judgeGate }, { openProject }] = await Promise.all([
    import('../../review/gate/gate.ts'),
    import('../../review/project.ts'),
  ])
  const profile = join(dshHome(), 'plugins', 'dsh-gitkeel')
  const project = await openProject(root, { stateDir, profile, anywhere: true })
  const locale = format === 'text' ? localeOf(process.env) : 'en'
  const { report, snapshot } = await judgeGate(project, { runId, base, staged }, locale)
  if (aiOnly || !snapshot) return report
  const { withPullRequest } = await import('./pull-request.ts')
  return withPullRequest(project.checkout, snapshot, report, process.env, locale)
}

async function render(report: GateReport, format: Flags['format']): Promise<string> {
  if (format === 'json') return JSON.stringify(report, null, 2)
  const { gateAsSarif, gateAsText } = await import('../../review/gate/render.ts')
  if (format === 'text') return gateAsText(report, { locale: localeOf(process.env), paint: paintFor(process.stdout) })
  // SARIF has no place for a reason that is about no file.
  for (const reason of report.reasons) console.error(printable(reason))
  return gateAsSarif(report)
}

/** Returns the exit status. */
export async function runGate(args: readonly string[]): Promise<number> {
  let flags: Flags | undefined
  try {
    flags = readFlags(args)
    const report = await judge(flags)
    console.log(await render(report, flags.format))
    return report.exitCode
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : ERROR
    const message = messageOf(error)
    console.error(`dsh-review-gate: ${printable(message[localeOf(process.env)])}`)
    if (flags?.format === 'json') {
      console.log(JSON.stringify({ ok: false, exitCode: ERROR, reasons: [message.en] }, null, 2))
    }
    return ERROR
  }
}
