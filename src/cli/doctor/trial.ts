import { spawnSync } from 'node:child_process'
import type { Message } from '../../text/message.ts'

/** The time that `install` lets an agent wait for the hook. */
const TIMEOUT_MS = 10_000

export interface Trial {
  readonly status: number | null
  readonly stdout: string
  readonly stderr: string
  readonly timedOut: boolean
}

interface TrialOptions {
  readonly shell: string | true
  readonly cwd: string
  readonly input?: string
  readonly env?: NodeJS.ProcessEnv
}

/** Runs a hook's command line as its caller would, and keeps the trial out of the log. */
export function runTrial(command: string, { env, ...options }: TrialOptions): Trial {
  const { status, stdout, stderr, error } = spawnSync(command, {
    ...options,
    env: { ...process.env, ...env, GITKEEL_LOG: 'off' },
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  })
  const timedOut = (error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT'
  return { status, stdout: stdout ?? '', stderr: stderr || (error?.message ?? ''), timedOut }
}

export function describeCrash({ status, stderr, timedOut }: Trial): Message {
  if (timedOut) return { en: 'the hook gave no answer in 10 seconds', zh: '钩子在 10 秒内没有作答' }
  const lines = stderr.trim().split('\n')
  const cause = lines.find((line) => /^\w*Error\b/.test(line)) ?? lines[0]
  return { en: `the hook exits with ${status}: ${cause}`, zh: `钩子以 ${status} 退出：${cause}` }
}
