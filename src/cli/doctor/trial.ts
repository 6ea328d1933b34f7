import { spawnSync } from 'node:child_process'
import type { Message } from '../../text/message.ts'
import { TIMEOUT_SECONDS } from '../hook/limits.ts'

export type HookTrial = ReturnType<typeof runTrial>

interface TrialOptions {
  /** Without a shell, the command is a program, and these are its arguments. */
  readonly args?: readonly string[]
  readonly shell?: string | true
  readonly cwd: string
  readonly input?: string
  readonly env?: NodeJS.ProcessEnv
}

/** Runs a hook's command line as its caller would, and keeps the trial out of the log. */
export function runTrial(command: string, { args = [], env, ...options }: TrialOptions) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    ...options,
    env: { ...process.env, ...env, GITKEEL_LOG: 'off' },
    encoding: 'utf8',
    timeout: TIMEOUT_SECONDS * 1000,
  })
  const timedOut = (error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT'
  return { status, stdout: stdout ?? '', stderr: stderr || (error?.message ?? ''), timedOut }
}

export function describeCrash({ status, stderr, timedOut }: HookTrial): Message {
  if (timedOut)
    return { en: `the hook gave no answer in ${TIMEOUT_SECONDS} seconds`, zh: `钩子在 ${TIMEOUT_SECONDS} 秒内没有作答` }
  const lines = stderr.trim().split('\n')
  const cause = lines.find((line) => /^\w*Error\b/.test(line)) ?? lines[0]
  return { en: `the hook exits with ${status}: ${cause}`, zh: `钩子以 ${status} 退出：${cause}` }
}
