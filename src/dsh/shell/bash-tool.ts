// The host's own bash executor and tool, unchanged, in a realm where "start bash" means "start Git Bash".
import type { Context, Fiber } from '@deepseek-ai/cordis'
import BashExecutor from '@deepseek-ai/dsh-bash-sandbox'
import type { SubprocessHandle, SubprocessSpawnSpec } from '@deepseek-ai/dsh-subprocess'
import * as bashTool from '@deepseek-ai/dsh-tool-bash'
import { describeDetection, type Detection } from '../../git-bash/detect.ts'
import type { Gitkeel } from '../service.ts'
import { spawnGitBash } from './process.ts'
import { escalationHint } from './wording.ts'

/**
 * Timeouts, output caps, spill files, jobs and approvals thus stay the host's. Its executor reaches the world only
 * through `subprocess` and `sandbox`, in DSH 0.1 and 0.2 alike, so nothing here depends on the version.
 */
export function mountBashTool(ctx: Context, detect: () => Detection): void {
  const { gitkeel, subprocess } = ctx
  const running = new Set<SubprocessHandle>()

  function spawn(spec: SubprocessSpawnSpec): SubprocessHandle {
    const { found } = detect()
    if (!found) throw new Error(describeDetection(detect())[gitkeel.locale()])
    const shell = { path: found.path, login: gitkeel.settings().gitBash.login }
    const child = spawnGitBash(subprocess, spec, shell, gitkeel.locale)
    const forget = () => running.delete(child)
    running.add(child)
    child.done.then(forget, forget)
    return child
  }

  function confine(): never {
    throw new Error(escalationHint[gitkeel.locale()])
  }

  // Out of reach of `settings`, the executor does not claim the section that PowerShell's already has.
  const realm = ctx.isolate('shell').isolate('subprocess').isolate('sandbox').isolate('settings')
  const services = realm.plugin({
    name: 'git-bash',
    apply(provider: Context) {
      provider.reflect.provide('subprocess', { spawn })
      provider.reflect.provide('sandbox', { confine })
    },
  })
  const executor = realm.plugin(BashExecutor, limitsOf(gitkeel))
  // DSH 0.2 would otherwise let a command that has timed out run on as a job.
  const tool = realm.plugin(bashTool, { promoteOnTimeout: false } as bashTool.Config)
  holdPromptsFor(ctx, [services, executor, tool])

  let applied = JSON.stringify(limitsOf(gitkeel))
  ctx.on('gitkeel/settings', () => {
    const limits = limitsOf(gitkeel)
    if (JSON.stringify(limits) === applied) return
    applied = JSON.stringify(limits)
    void executor.update(limits, true)
  })

  // The host would end these too, but could not reach their children.
  ctx.effect(() => async () => {
    for (const child of running) child.terminate()
    await Promise.allSettled(Array.from(running, ({ done }) => done))
  })
}

/** A headless run begins its turn while the tool is still mounting, and its first prompt would lack it. */
function holdPromptsFor(ctx: Context, fibers: readonly Fiber[]): void {
  async function mounted(): Promise<void> {
    // Each starts only when the one before it has. If one fails, the host logs why and PowerShell stays.
    for (const fiber of fibers) await Promise.allSettled([fiber.await()])
    release()
  }
  const release = ctx.on(
    'system-prompt/assemble',
    (_, context) => mounting.then(() => ctx.systemPrompt.assemble(context)),
    { prepend: true },
  )
  const mounting = mounted()
}

function limitsOf(gitkeel: Gitkeel) {
  const { timeoutMs, maxTimeoutMs, maxOutputBytes, maxSpillBytes, graceMs } = gitkeel.settings().gitBash
  return { timeoutMs, maxTimeoutMs, maxOutputBytes, maxSpillBytes, graceMs }
}
