export const LOG_VERSION = 1

/** Who saw the command. */
export const LOG_SOURCES = ['dsh', 'claude', 'codex', 'gemini'] as const

export type LogSource = (typeof LOG_SOURCES)[number]

/** One finding that stopped a call or raised a question, as it is stored. */
export interface LogEntry {
  readonly version: typeof LOG_VERSION
  /** ISO 8601, in UTC. */
  readonly time: string
  readonly source: LogSource
  readonly decision: 'ask' | 'deny'
  readonly rule: string
  /** `git push --force`: never the whole command. */
  readonly words: string
  readonly cwd: string
}
