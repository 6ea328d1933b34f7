// What the plugin's browser half and its host half say to each other. Both import this file.
import { valueAt, type SettingChange } from '../../config/changes.ts'
import type { Settings } from '../../config/table.ts'
import type { Locale, Message } from '../../text/message.ts'

export type Path = readonly string[]

export interface FieldProblem {
  readonly path: Path
  readonly message: Message
}

export interface PartStatus {
  readonly on: boolean
  /** Why the part is off, or a detail worth knowing when it is on. */
  readonly note?: Message
}

export interface SavedSettings {
  /** The settings in force. */
  readonly values: Settings
  /** What the form shows: those settings, but a value that cannot be used stands as it was written. */
  readonly shown: unknown
  /** What applies to a field that is cleared. */
  readonly inherited: Settings
  readonly problems: readonly FieldProblem[]
  /** What `/gitkeel` warns of too, each naming its file. */
  readonly warnings: readonly Message[]
  /** Why the file cannot be read. Until it can, nothing is saved. */
  readonly unreadable?: Message
  /** By the name of each part's group. A part that is not for this system is left out. */
  readonly parts: Readonly<Record<string, PartStatus>>
  /** The language in which the agent is told of a denial. */
  readonly locale: Locale
}

export interface FieldEdit extends SettingChange {
  /** What the form showed when the user began to change the field. */
  readonly from: unknown
}

/** All edits are saved, or none. */
export type SaveOutcome =
  | { readonly kind: 'saved' | 'conflict' }
  | { readonly kind: 'invalid'; readonly problems: readonly FieldProblem[] }
  | { readonly kind: 'failed'; readonly cause: Message }

export interface ReviewState {
  /** The latest line of progress. */
  readonly progress?: string
  readonly report?: string
}

type Reply<Value> = Value | Promise<Value>

export interface Endpoints {
  gitkeel: {
    read(request: object): Reply<SavedSettings>
    save(request: { edits: readonly FieldEdit[] }): Reply<{ outcome: SaveOutcome; saved: SavedSettings }>
    noteLanguage(request: { locale: Locale }): void
  }
  'gitkeel-review': {
    /** `null` for a command that this run of the host never started. */
    watch(request: { commandId: string }): ReviewState | null
    stop(request: { commandId: string }): void
  }
}

export type Channel = keyof Endpoints

/** The id of the message that hands the agent the report of a `/review`, from which the chat also shows it. */
export const REPORT_ID_PREFIX = 'gitkeel-review-'

export const FULL_ACCESS_THAT_ASKS = 'danger-full-access-ask'

export const BASH_UNWATCHED: Message = {
  en: '"tools" lacks bash, so the commands that the agent runs with it are not judged',
  zh: '“tools”中没有 bash，智能体用它运行的命令不会被检查',
}

export const isSameValue = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other)

/** Whether someone else has given the field a third value since the edit began. */
export function isInConflict({ path, from, to }: FieldEdit, { shown }: Pick<SavedSettings, 'shown'>): boolean {
  const now = valueAt(shown, path)
  return !isSameValue(now, from) && !isSameValue(now, to)
}
