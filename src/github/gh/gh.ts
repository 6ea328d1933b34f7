import { spawn } from 'node:child_process'
import { z } from 'zod'
import { findExecutable } from '../../repo/executable.ts'
import { cancelled } from '../error.ts'
import { ghEnvironment, hideTokens } from './environment.ts'
import { badJson, failureOf, missing, outputCut, timedOut } from './failure.ts'

const OUTPUT_LIMIT = 16 * 1024 * 1024
const STDERR_LIMIT = 4000
const DEFAULT_TIMEOUT_MS = 180_000

export interface GhOptions {
  readonly cwd: string
  /** The executable; by default the `gh` on PATH. */
  readonly path?: string
  readonly env?: NodeJS.ProcessEnv
  /** For each process. */
  readonly timeoutMs?: number
  readonly signal?: AbortSignal
}

/** Runs gh with no shell. Every failure is a `GitHubError`, and no token is in what comes back. */
export class Gh {
  readonly options: GhOptions

  constructor(options: GhOptions) {
    this.options = options
  }

  get timeoutMs(): number {
    return this.options.timeoutMs ?? DEFAULT_TIMEOUT_MS
  }

  async text(args: readonly string[], input?: string): Promise<string> {
    return this.hideTokens(await this.#output(args, input))
  }

  async #output(args: readonly string[], input?: string): Promise<string> {
    let output = ''
    const collect = (chunk: string) => {
      output += chunk
      if (output.length > OUTPUT_LIMIT) throw outputCut(OUTPUT_LIMIT)
    }
    await this.stream(args, collect, input)
    return output
  }

  async json<Schema extends z.ZodType>(
    schema: Schema,
    args: readonly string[],
    input?: string,
  ): Promise<z.output<Schema>> {
    return this.#parse(schema, await this.#output(args, input))
  }

  /** Reads one JSON value a line, which is how `--jq` prints. */
  async jsonLines<T>(schema: z.ZodType<T>, args: readonly string[]): Promise<T[]> {
    const lines = (await this.#output(args)).split('\n')
    return lines.filter(Boolean).map((line) => this.#parse(schema, line))
  }

  #parse<Schema extends z.ZodType>(schema: Schema, text: string): z.output<Schema> {
    try {
      // Masking each string, and not the whole text, cannot break the JSON.
      return schema.parse(
        JSON.parse(text, (_key, value) => (typeof value === 'string' ? this.hideTokens(value) : value)),
      )
    } catch (error) {
      const detail = error instanceof z.ZodError ? z.prettifyError(error) : String(error)
      throw badJson(this.hideTokens(detail).slice(0, STDERR_LIMIT))
    }
  }

  hideTokens(text: string): string {
    return hideTokens(text, this.options.env ?? process.env)
  }

  /** Hands over the output as it arrives, tokens included. If `consume` throws, gh is stopped. */
  async stream(args: readonly string[], consume: (chunk: string) => void, input?: string): Promise<void> {
    const { cwd, path = 'gh', env = process.env, signal } = this.options
    if (signal?.aborted) throw cancelled()

    const executable = findExecutable(path, env)
    if (!executable) throw missing(path, 'not on PATH')
    const child = spawn(executable, args, { cwd, env: ghEnvironment(env), windowsHide: true })
    let stderr = ''
    let firstChunk: string | undefined
    let failure: unknown
    const stop = (reason: unknown) => {
      failure ??= reason
      child.kill('SIGKILL')
      // A process that gh started could otherwise hold the pipes open.
      child.stdout.destroy()
      child.stderr.destroy()
    }
    const cancel = () => stop(cancelled())
    const timer = setTimeout(() => stop(timedOut(this.timeoutMs)), this.timeoutMs)
    signal?.addEventListener('abort', cancel)

    child.on('error', (error) => stop(missing(path, error.message)))
    // gh may exit before it reads its input, and then its exit status tells why.
    child.stdin.on('error', () => {}).end(input)
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      stderr = this.hideTokens(stderr + chunk).slice(0, STDERR_LIMIT)
    })
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      firstChunk ??= chunk
      try {
        consume(chunk)
      } catch (error) {
        stop(error)
      }
    })

    const status = await new Promise((resolve) => child.on('close', resolve))
    clearTimeout(timer)
    signal?.removeEventListener('abort', cancel)
    if (failure) throw failure
    if (status !== 0) throw failureOf(stderr, this.hideTokens(firstChunk ?? '').slice(0, STDERR_LIMIT))
  }
}
