export const LOG_VERSION = 1

/** One finding that stopped a call or raised a question, as it is stored. */
export interface LogEntry {
  readonly version: typeof LOG_VERSION
  /** ISO 8601, in UTC. */
  readonly time: string
  /** Who saw the command: `dsh`, or an agent's name. */
  readonly source: string
  readonly decision: 'ask' | 'deny'
  readonly rule: string
  /** `git push --force`: never the whole command. */
  readonly words: string
  readonly cwd: string
}
