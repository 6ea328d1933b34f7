// What the main row offers to the other rows, as `ctx.gitkeel`.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SandboxExecutionPolicy } from '@deepseek-ai/dsh-sandbox'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { directoryOf } from './adapter/directory.ts'
import { followPrograms } from './adapter/programs.ts'
import { need } from './adapter/services.ts'
import { ask, canApprove, type Asker, type Consent } from './ask.ts'
import { followLanguage, type Language } from './language.ts'
import { deliverNotes } from './notes.ts'
import type { PartStatus } from './page/protocol.ts'
import { followSettings, type LiveSettings } from './settings/index.ts'
import type { LiveRowConfig } from './settings/store.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    gitkeel: Gitkeel
  }
  interface Events {
    /** The settings or the language have changed. */
    'gitkeel/settings'(): void
    /** Answered by the Git Bash row, for an agent whose shell it chooses. */
    'gitkeel/shell-tool'(agent: Agent | undefined): ShellTool | undefined
  }
}

export interface ShellTool {
  readonly name: 'bash' | 'pwsh'
  /** What each call needs beside its command. */
  readonly arguments?: object
}

/** A part's group in the settings. */
export type PartId = 'github' | 'review' | 'gitBash'

export type StatusSource = (agent?: Agent) => PartStatus | Promise<PartStatus>

export interface Gitkeel extends LiveSettings, Language {
  /** Asks the user to approve one call. `question` is plain text, and `call` is shown where the host would not show it. */
  ask(asker: Asker, question: string, call?: string): Promise<Consent>
  /** Adds a line to the next result that the agent reads. */
  note(agent: Agent | undefined, text: string): void
  /** The call's signal, without the deadline of a `run_code` program that made it. For waiting on a person or a review. */
  patientSignal(exec: ToolExecution): AbortSignal
  /** Whether the host's own approvals, such as one to leave the sandbox, can reach a person. */
  canApprove(agent: Agent | undefined): boolean
  /** Where the agent's commands run. */
  directory(agent: Agent | undefined): string
  /** The session's sandbox mode and workspace root. */
  sandbox(agent: Agent | undefined): SandboxExecutionPolicy
  /** A path in the plugin's own folder in the DSH home. Nothing is created. */
  statePath(...segments: string[]): string
  /** Each mounted part's way of telling `/gitkeel` how it is doing. */
  readonly statuses: Map<PartId, StatusSource>
}

export function createService(ctx: Context, config: LiveRowConfig): Gitkeel {
  const onChange = () => ctx.emit('gitkeel/settings')
  const settings = followSettings(ctx, config, onChange)
  const language = followLanguage(ctx, onChange)

  return {
    ...settings,
    ...language,
    ask: (asker, question, call) => ask(ctx, asker, { text: question, call, locale: language.locale() }),
    note: deliverNotes(ctx),
    patientSignal: followPrograms(ctx),
    canApprove: (agent) => canApprove(ctx, agent),
    directory: (agent) => directoryOf(ctx, agent),
    sandbox: (agent) => need(ctx, 'sandboxPolicy').resolve({ session: agent?.session }),
    statePath: (...segments) => need(ctx, 'dshHomePath')('plugins', 'dsh-gitkeel', ...segments),
    statuses: new Map(),
  }
}
