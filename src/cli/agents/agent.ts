import type { Answer } from '../../analysis/index.ts'
import type { ShellName } from '../../guard/shells.ts'
import type { Message } from '../../text/message.ts'

export type HookScope = 'user' | 'project'

/** What the agent's process hands on to its hook. */
export interface AgentProcess {
  readonly env: NodeJS.ProcessEnv
  readonly platform: NodeJS.Platform
}

/** A tool call in Claude Code's terms, which the other agents have copied. Nothing in it has been checked yet. */
export type ToolEvent = Readonly<Record<string, unknown>>

/** What a tool call amounts to. The folder and the shell default to the agent's own. */
export interface ToolCommand {
  readonly command: string
  readonly folder?: unknown
  readonly shell?: ShellName
}

/** Gives nothing for a call that runs and changes nothing, and throws for one that is malformed. */
export type ToolReader = (input: Readonly<Record<string, unknown>>, cwd: string) => ToolCommand | undefined

/** What gitkeel says about a call. */
export type HookOutcome =
  | { readonly decision: 'deny'; readonly reason: string }
  /** `refusal` is for the model, should the user say no. */
  | { readonly decision: 'ask'; readonly reason: string; readonly refusal: string }
  /** `notice` is a fault in the settings, for both the user and the model. */
  | { readonly decision: 'pass'; readonly notice?: string }

/** An agent that starts `gitkeel-hook` for each call, as a JSON file of its own tells it to. */
export interface CommandHook {
  readonly kind: 'command'
  readonly event: string
  /** Whether the file lists hooks in groups that share a matcher, or one by one under a `version`. */
  readonly layout: 'grouped' | 'flat'
  /** What the agent puts up with in that file. With anything else that is not plain JSON, no hook in it runs. */
  readonly tolerates: readonly ('comments' | 'byte-order mark')[]
  entry(command: string, timeoutSeconds: number): object
  /** What a POSIX shell expands to the project's folder, when the hook may start elsewhere. */
  readonly projectFolder?: string
  /** The hook goes to the user's login shell, which may be fish. */
  readonly usesLoginShell?: boolean
  /** On Windows too, the hook goes to a POSIX shell. */
  readonly usesGitBash?: boolean
  /** After exit code 2 the model is not told the reason. */
  readonly dropsStandardError?: boolean
  /** Undefined prints nothing. */
  reply(outcome: HookOutcome): object | undefined
}

/** An agent that loads a module into its own process. */
export interface InProcessHook {
  readonly kind: 'module'
  /** The source of the function `connect`, which the agent calls. It has `answer(event): Promise<HookOutcome>` in scope. */
  readonly connect: string
}

/** One of an agent's JSON or TOML files. A file that is absent has no settings. */
export interface SettingsFile {
  readonly path: string
  get(...keys: string[]): unknown
}

/** An installed hook, as `doctor` finds it. */
export interface Installation extends AgentProcess {
  readonly scope: HookScope
  readonly path: string
  readonly userFolder: string
  readonly project: string
  /** Absent for a module. */
  readonly hook?: InstalledHook
  read(path: string): SettingsFile
}

export interface InstalledHook {
  readonly command: string
  readonly matcher: string | undefined
  /** The hook's whole object in the agent's file. */
  readonly entry: Readonly<Record<string, unknown>>
  /** The index of its group, and its index in that group. */
  readonly position: readonly number[]
}

/** All that gitkeel knows about one agent. This is part of the hook's bundle, so a descriptor imports no library. */
export interface Agent {
  readonly title: string
  /** The tools to judge, the ordinary shell first. The installed matcher names them all. */
  readonly tools: Readonly<Record<string, ToolReader>>
  /** The tools of other agents that run this agent's hooks too. */
  readonly guestTools?: Readonly<Record<string, ToolReader>>
  shell(running: AgentProcess, event: ToolEvent): ShellName
  /** Whether a question reaches a person. After `maybe`, the agent denies the call if there is nobody to ask. */
  canAsk(event: ToolEvent, running: AgentProcess): Answer
  readonly hook: CommandHook | InProcessHook
  /** Where the agent keeps the user's settings. */
  userFolder(running: AgentProcess): string
  /** The hook's file: in the user's folder, and from the top of a project. */
  readonly files: Readonly<Record<HookScope, string>>
  /** Why the agent would skip this hook. Entries that are not messages are passed over. */
  whyOff(installation: Installation): readonly (Message | false | undefined)[]
}
