// What the guard does with each kind of tool call: a command, a program for `run_code`, or an edit of its settings.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { normalizePath } from '../../analysis/path.ts'
import { afterInternalError } from '../../guard/judge.ts'
import { type Verdict, verdictOf } from '../../guard/verdict.ts'
import { inspect, needsInspecting } from '../../inspect.ts'
import { attempt } from '../../text/failure.ts'
import { needsSnapshot } from '../../undo/before-command.ts'
import type { SnapshotResult } from '../../undo/take.ts'
import { askShellForDirectory, isDirectoryProbe, isPersistent } from '../adapter/persistent-shell.ts'
import { editedFile, judgeEdit } from './settings-edit.ts'
import { directoryOf, followTerminals } from './terminals.ts'
import type { Threads } from './threads.ts'
import { textArgument, type WatchedCall, watchedCall } from './watched-call.ts'

export interface Subject {
  /** The whole call, as a person is shown it. */
  readonly text: string
  /** Where it runs. Known best after `locate`. */
  cwd: string
  locate?(): Promise<void>
  judge(): Verdict | Promise<Verdict>
  /** For where the host cannot wait. */
  judgeNow(): Verdict
  snapshot?(): Promise<SnapshotResult | undefined>
}

const ALLOWED = verdictOf([])

/** Parsing a longer command would itself hold up the host. */
const MAX_LENGTH_ON_HOST_THREAD = 64 * 1024

/** A quick look that fails rules nothing out. The full check meets the same fault, and reports it. */
const unlessRuledOut = (isNeeded: () => boolean): boolean => attempt(isNeeded) ?? true

/** Returns a function that gives a call's subject, or nothing for a call that can neither break a rule nor lose work. */
export function subjectsIn(ctx: Context, threads: Threads): (exec: ToolExecution) => Subject | undefined {
  const { gitkeel } = ctx
  const terminalOf = followTerminals(ctx)

  function ofCommand(exec: ToolExecution, { command: sent, ...dialect }: WatchedCall): Subject | undefined {
    const terminal = dialect.terminal ? terminalOf(exec) : undefined
    const command = (terminal?.pending ?? '') + sent
    const settings = gitkeel.settings()
    const isLong = command.length > MAX_LENGTH_ON_HOST_THREAD
    const presumedCwd =
      terminal?.openedIn ?? normalizePath(textArgument(exec, 'workdir') ?? '.', gitkeel.directory(exec.agent))
    // The directory counts, since a project's own rules may be about any program.
    const isJudgedIn = (cwd: string) =>
      settings.enforce &&
      (isLong || unlessRuledOut(() => needsInspecting(command, { ...dialect, cwd, config: settings })))
    const saved = settings.snapshots && (isLong || unlessRuledOut(() => needsSnapshot({ command, ...dialect })))
    if (!saved && !isJudgedIn(presumedCwd)) return undefined

    const locale = gitkeel.locale()
    // The settings may change while a question stands.
    const options = () => ({ ...dialect, cwd: subject.cwd, config: gitkeel.settings(), locale })
    const failed = (error: unknown) => afterInternalError(error, command, true, locale)
    const subject: Subject = {
      text: command,
      cwd: presumedCwd,
      async locate() {
        const tool = (exec.name === 'bash' || exec.name === 'pwsh') && ctx.tools.get(exec.name, exec.agent)
        const place = terminal ? directoryOf(terminal) : tool && isPersistent(tool) && askShellForDirectory(ctx, exec)
        subject.cwd = normalizePath((await place) || subject.cwd)
      },
      judge: () => (isJudgedIn(subject.cwd) ? threads.run('inspect', command, options()).catch(failed) : ALLOWED),
      judgeNow: () => inspect(command, options()),
      snapshot: saved
        ? () => threads.run('snapshotBefore', { command, shell: dialect.shell, cwd: subject.cwd, source: 'dsh' })
        : undefined,
    }
    return subject
  }

  /** A program can start processes that no guard sees. */
  function ofProgram(exec: ToolExecution): Subject {
    const cwd = gitkeel.directory(exec.agent)
    const text = `run_code: ${textArgument(exec, 'description') ?? ''}`
    const snapshot = () => threads.run('snapshotNow', { command: text, cwd, source: 'dsh' })
    return { text, cwd, judge: () => ALLOWED, judgeNow: () => ALLOWED, snapshot }
  }

  return (exec) => {
    const { tools, enforce, snapshots } = gitkeel.settings()
    const call = watchedCall(exec, tools)
    if (call) return isDirectoryProbe(call.command) ? undefined : ofCommand(exec, call)
    if (exec.name === 'run_code') return snapshots ? ofProgram(exec) : undefined
    const edit = enforce && editedFile(ctx, exec)
    if (!edit) return undefined
    const judge = () => judgeEdit(edit, gitkeel.settings(), gitkeel.locale())
    return { text: edit.shown, cwd: gitkeel.directory(exec.agent), judge, judgeNow: judge }
  }
}
