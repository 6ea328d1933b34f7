// An agent runs the command when its hook is late or has crashed, so the hook keeps limits of its own.
import { runInThisContext } from 'node:vm'
import { codeOf } from '../../repo/system.ts'
import type { Script } from '../../syntax/nodes/index.ts'
import { parse } from '../../syntax/parse.ts'
import { attempt, Failure } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { HookReply } from './reply.ts'

/** How long `install` tells an agent to wait. */
export const TIMEOUT_SECONDS = 10

/** Counted from the start of the process. The rest of the agent's patience is for the shell, and for Node to exit. */
const DEADLINE_SECONDS = 8

/** How much longer a second process gets, so that it can say for itself that it ran out of time. */
const GRACE_MS = 1000

/** No event up to this length comes near the limit of even a small heap. */
const MAX_LENGTH_IN_PROCESS = 64 * 1024

const TOO_SLOW: Message = { en: 'it took too long', zh: '用时过长' }
const TOO_LARGE: Message = { en: 'it needs more memory than there is', zh: '所需内存超出限制' }

/** A second process is told the deadline of the first. */
export const hookDeadline = (): number =>
  Number(process.env.GITKEEL_HOOK_DEADLINE) || Date.now() + (DEADLINE_SECONDS - process.uptime()) * 1000

/** A machine that took all the time to start Node still gets a moment for the answer. */
const millisecondsUntil = (deadline: number): number => Math.max(500, Math.round(deadline - Date.now()))

/** Throws at the deadline. Only a script's timeout can stop synchronous code, and a script sees only global names. */
export function finishBy<Result>(deadline: number, work: () => Result): Result {
  if (deadline === Infinity) return work()
  try {
    Object.assign(globalThis, { gitkeelWork: work })
    return runInThisContext('gitkeelWork()', { timeout: millisecondsUntil(deadline) }) as Result
  } catch (error) {
    throw codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new Failure(TOO_SLOW) : error
  }
}

/** Whether to leave an event to a second process: running out of memory ends a process with no word. */
export function needsOwnProcess(input: string): boolean {
  return !process.env.GITKEEL_HOOK_DEADLINE && (input.length > MAX_LENGTH_IN_PROCESS || !canStartParser())
}

/** Under `ulimit -v`, Node 20 fails to reserve the address space that it wants for WebAssembly. */
const canStartParser = (): boolean => attempt(startParser) !== undefined

/**
 * Node 20 starts to optimise the parser after a few dozen tokens, and then waits 20 ms for the result before it exits.
 * The flag is set back at once, because V8 refuses all cached code while any flag differs.
 */
function startParser(): Script {
  if (!process.version.startsWith('v20.')) return parse('')
  const { setFlagsFromString } = process.getBuiltinModule('node:v8')
  setFlagsFromString('--wasm-tiering-budget=2000000000')
  try {
    return parse('')
  } finally {
    setFlagsFromString('--wasm-tiering-budget=1800000')
  }
}

/** Runs the hook again, and returns its reply, or why there is none. */
export function replyFromOwnProcess(input: string): HookReply | Message {
  const deadline = hookDeadline()
  const args = [...process.execArgv, '--disable-wasm-trap-handler', ...process.argv.slice(1)]
  const { status, stdout, stderr, error } = process
    .getBuiltinModule('node:child_process')
    .spawnSync(process.execPath, args, {
      input,
      env: { ...process.env, GITKEEL_HOOK_DEADLINE: String(deadline) },
      encoding: 'utf8',
      maxBuffer: Infinity,
      timeout: millisecondsUntil(deadline + GRACE_MS),
      killSignal: 'SIGKILL',
    })
  if (status === 0 || status === 2) return { status, stdout, stderr }
  return error && codeOf(error) === 'ETIMEDOUT' ? TOO_SLOW : TOO_LARGE
}
