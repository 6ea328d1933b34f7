import { UnavailableFact } from '../git/workspace.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import { type GitOptions, runGitSync } from './git.ts'

/** What one inspection may spend on git. An agent's hook is usually stopped after ten seconds, and then passes. */
const MAX_PROCESSES = 200
const MAX_MILLISECONDS = 7000

/** `GitReader.bytes` in one repository. */
export type Git = (args: readonly string[], input?: Uint8Array) => Buffer | undefined

/** Runs the git commands of one inspection, each only once, within one budget. */
export class GitReader {
  readonly #outputs = new Map<string, Buffer | UnavailableFact | undefined>()
  #deadline: number | undefined

  /** The output, or `undefined` when git answers "no" with status 1. Throws `UnavailableFact` when it fails. */
  bytes(args: readonly string[], options: GitOptions): Buffer | undefined {
    const key = JSON.stringify([args, options.cwd, options.env, options.input?.toString()])
    const output = getOrInsert(this.#outputs, key, () => this.#run(args, options))
    if (output instanceof UnavailableFact) throw output
    return output
  }

  #run(args: readonly string[], options: GitOptions): Buffer | UnavailableFact | undefined {
    const timeoutMs = (this.#deadline ??= Date.now() + MAX_MILLISECONDS) - Date.now()
    if (timeoutMs <= 0 || this.#outputs.size >= MAX_PROCESSES) return new UnavailableFact('too much to check')
    try {
      const { status, stdout, stderr } = runGitSync(args, { ...options, timeoutMs })
      if (status > 1) return new UnavailableFact(stderr.split('\n', 1)[0])
      return status === 0 ? stdout : undefined
    } catch (error) {
      return new UnavailableFact((error as Error).message)
    }
  }
}
