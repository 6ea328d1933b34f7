// The row that gives agents on Windows a `bash` tool. The host's own shell, PowerShell, is left as it is.
import type { Context } from '@deepseek-ai/cordis'
import { describeDetection, type Detection, findGitBash } from '../../git-bash/detect.ts'
import { mountPart } from '../part.ts'
import type { Gitkeel, StatusSource } from '../service.ts'
import { mountBashTool } from './bash-tool.ts'
import { chooseShells, standingOf } from './choice.ts'

export const name = 'gitkeel-shell'

export interface RowConfig {
  /** With `win32`, the row runs on any system, around the bash that `gitBash.shellPath` names. */
  readonly platform?: NodeJS.Platform
}

export function apply(ctx: Context, config?: RowConfig): void {
  if ((config?.platform ?? process.platform) !== 'win32') return
  mountPart(ctx, {
    id: 'gitBash',
    needs: ['subprocess', 'sandboxPolicy', 'systemPrompt', 'shellEnv'],
    claims: ['bash'],
    start,
  })
}

function start(ctx: Context, gitkeel: Gitkeel): StatusSource {
  // The search may ask the registry, so it waits for the first session.
  let detection: Detection | undefined
  const detect = () => (detection ??= findGitBash(gitkeel.settings().gitBash.shellPath))
  ctx.on('gitkeel/settings', () => void (detection = undefined))

  mountBashTool(ctx, detect)
  chooseShells(ctx, detect)
  return (agent) => {
    // The settings page asks for no session in particular.
    const obstacle = agent && standingOf(agent, gitkeel, detect()).obstacle
    return { on: Boolean(detect().found) && !obstacle, note: obstacle ?? describeDetection(detect()) }
  }
}
