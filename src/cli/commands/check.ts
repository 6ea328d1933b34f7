import { normalizePath } from '../../analysis/index.ts'
import { checkForGitBash } from '../../git-bash/check.ts'
import type { Verdict } from '../../guard/verdict.ts'
import { inspectCommitMessage, type InspectOptions, examineOnDisk } from '../../inspect.ts'
import { resolvedCommands, type ResolvedCommand } from '../../report/resolved.ts'
import { type Remark, renderCommands, renderOutcome, renderRemarks } from '../../report/verdict.ts'
import { Failure } from '../../text/failure.ts'
import { asGitBashReads } from '../../text/line-ends.ts'
import { commandFrom, folderFrom, readText, userConfig } from '../input.ts'
import { locale, print, printJson, textOptions, warn, type ExitCode } from '../output.ts'

export interface CheckOptions {
  readonly cwd?: string
  readonly shell?: InspectOptions['shell']
  readonly gitBash?: boolean
  readonly messageFile?: string
  readonly user?: boolean
  readonly json?: boolean
}

/** What `--json` prints: the guard's verdict, with more to read. */
interface Explanation extends Omit<Verdict, 'findings'> {
  readonly findings: readonly Remark[]
  readonly commands?: readonly ResolvedCommand[]
  /** What the Git Bash executor would mend by itself. */
  readonly rewrites?: readonly Remark[]
}

const SCISSORS = /^\S+ -{24} >8 -{24}\r?$/m
/** `;` is the usual choice for `core.commentChar`. */
const SUBJECT = /^(?![#;]).*\S/m

export function check(argument: string | undefined, options: CheckOptions): ExitCode {
  const { messageFile, shell, gitBash, json } = options
  if (messageFile !== undefined && argument !== undefined) {
    throw new Failure({ en: 'Give a command or --message-file, not both.', zh: '命令与 --message-file 只能二选一。' })
  }
  const cwd = folderFrom(options.cwd)
  const inspection = { cwd, shell, locale, config: userConfig(), commitOnlyWhereAdopted: options.user === true }

  const given = messageFile === undefined ? commandFrom(argument) : readText(messageFile)
  const source = gitBash ? asGitBashReads(given) : given
  const judged = messageFile === undefined ? explainCommand(source, inspection) : explainMessage(source, inspection)
  const explanation: Explanation = gitBash ? withWindowsChecks(source, judged) : judged

  const { decision, warnings = [], internalError = [] } = explanation
  for (const warning of warnings.concat(internalError)) warn(warning)
  // As git's hook it says nothing about a good message.
  const isQuiet = messageFile !== undefined && decision === 'allow'
  if (json) printJson(explanation)
  else if (!isQuiet) print(render(source, explanation, cwd))
  return decision === 'allow' ? 0 : 1
}

function explainCommand(source: string, inspection: InspectOptions): Explanation {
  const { verdict, resolution } = examineOnDisk(source, inspection, true)
  return { ...verdict, commands: resolvedCommands(resolution?.invocations ?? []) }
}

/** Every finding is about the subject: the first line that is neither blank nor a comment. */
function explainMessage(text: string, inspection: InspectOptions): Explanation {
  // Below the scissors, `git commit --verbose` puts a diff of any size.
  const verdict = inspectCommitMessage(text.split(SCISSORS, 1)[0]!, inspection)
  const { 0: subject = '', index: start = 0 } = SUBJECT.exec(text) ?? {}
  const findings = verdict.findings.map(({ rule, decision, message, guidance }) => ({
    rule,
    decision,
    message,
    guidance,
    start,
    end: start + subject.length,
  }))
  return { ...verdict, findings }
}

function withWindowsChecks(source: string, explanation: Explanation): Explanation {
  const { denials, rewrites, command } = checkForGitBash(source)
  // The corrected command answers all the remarks at once, so the last one carries it.
  const last = denials.at(-1) ?? rewrites.at(-1)
  const remarkOf = (found: (typeof denials)[number]): Remark => {
    const { rule, message, start, end } = found
    return { rule, message: message[locale], start, end, ...(found === last && command !== source && { fix: command }) }
  }
  return {
    ...explanation,
    decision: denials.length > 0 ? 'deny' : explanation.decision,
    findings: [...explanation.findings, ...denials.map((found): Remark => ({ ...remarkOf(found), decision: 'deny' }))],
    rewrites: rewrites.map(remarkOf),
  }
}

function render(source: string, explanation: Explanation, cwd: string): string {
  const { decision, findings, commands = [], rewrites = [] } = explanation
  return [
    ...(commands.length > 0 ? [renderCommands(commands, normalizePath(cwd), textOptions)] : []),
    ...renderRemarks(source, [...rewrites, ...findings], textOptions),
    renderOutcome(decision, textOptions),
  ].join('\n\n')
}
