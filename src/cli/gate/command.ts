import { Command, CommanderError, Option } from 'commander'
import { printable } from '../../report/paint.ts'
import type { GateReport } from '../../review/gate/report.ts'
import { Failure, messageOf } from '../../text/failure.ts'
import { locale, paint } from '../output.ts'
import { FORMATS, isForPeople, printReport, type ReportFormat } from '../review/formats.ts'

const ERROR = 2

interface Flags {
  readonly run?: string
  readonly root: string
  readonly stateDir?: string
  readonly aiOnly?: boolean
  readonly base?: string
  readonly staged?: boolean
  readonly uncommitted?: boolean
  readonly format: ReportFormat
}

const EPILOGUE = `
With no change named, it judges the branch since its merge base, with the uncommitted edits.
Exit status: 0 passed, 1 blocked (as when there is no review yet), 2 error.
Without --ai-only it needs gh, GITHUB_TOKEN and GITHUB_EVENT_PATH. It never posts, approves or merges.

Example:
  dsh-review-gate --ai-only --format text`

function readFlags(args: readonly string[]): Flags {
  const program = new Command('dsh-review-gate')
    .description('Passes only when the present code has a complete, independent review with nothing left open.')
    .addOption(new Option('--run <id>', 'the run to judge').conflicts(['base', 'staged', 'uncommitted']))
    .option('--base <ref>', 'judge the review of the commits since <ref>')
    .option('--staged', 'judge the review of the staged change')
    .option('--uncommitted', 'judge the review of the uncommitted edits, with --base together with the commits')
    .option('--root <path>', 'the repository', '.')
    .option('--state-dir <dir>', "the ledger's state folder, relative to the repository; by default, DSH's")
    .option('--ai-only', 'leave out the checks, threads and approvals on GitHub')
    .addOption(new Option('--format <format>', 'what to print').choices(FORMATS).default('json'))
    .addHelpText('after', EPILOGUE)
    .exitOverride()
  return program.parse(args, { from: 'user' }).opts()
}

async function judge(flags: Flags): Promise<GateReport> {
  const { run: runId, base, staged, uncommitted, root, stateDir, aiOnly, format } = flags
  // An unset variable in a script must not turn into a question about another change.
  if ([runId, base, root, stateDir].includes('')) {
    throw new Failure({ en: 'An option has an empty value.', zh: '有选项的值为空。' })
  }
  const [{ judgeGate }, { openProjectAt }] = await Promise.all([
    import('../../review/gate/gate.ts'),
    import('../review/ledger.ts'),
  ])
  const project = await openProjectAt(root, stateDir)
  const language = isForPeople(format) ? locale : 'en'
  const request = { runId, base, staged, uncommitted }
  if (aiOnly) return (await judgeGate(project, request, language)).report
  const { judgeOnGitHub } = await import('./pull-request.ts')
  return judgeOnGitHub(project, request, process.env, language)
}

/** Returns the exit status. */
export async function runGate(args: readonly string[]): Promise<number> {
  let flags: Flags | undefined
  try {
    flags = readFlags(args)
    const report = await judge(flags)
    await printReport(report, flags.format, { locale, paint })
    return report.exitCode
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : ERROR
    const message = messageOf(error)
    console.error(`dsh-review-gate: ${printable(message[locale])}`)
    if (flags?.format === 'json') {
      console.log(JSON.stringify({ ok: false, exitCode: ERROR, reasons: [message.en] }, null, 2))
    }
    return ERROR
  }
}
