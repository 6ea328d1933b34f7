import { AGENTS, isAgentName } from '../agents.ts'
import { localeOf } from '../../repo/locale.ts'
import { WARM_UP_COMMANDS } from '../warm-up.ts'
import { readStdin, writeAll } from '../stdio.ts'
import { answerEvent } from './answer.ts'
import { USAGE } from './usage.ts'

/** Returns the exit code. */
export function main([agent = '', ...flags]: string[]): number {
  const locale = localeOf(process.env)
  if ([agent, ...flags].some((argument) => argument === '--help' || argument === '-h')) {
    writeAll(1, USAGE[locale])
    return 0
  }
  if (!isAgentName(agent) || flags.some((flag) => flag !== '--user')) {
    writeAll(2, USAGE[locale])
    return 2
  }

  try {
    const options = { agent, locale, userWide: flags.length > 0, platform: process.platform }
    const { status, stdout, stderr } = answerEvent(readStdin(), options)
    const isDelivered = writeAll(1, stdout)
    writeAll(2, stderr)
    return isDelivered || stdout === AGENTS[agent].noObjection ? status : 2
  } catch (error) {
    // An event that cannot even be read may hold anything.
    writeAll(2, `gitkeel: ${(error as Error).message}\n`)
    return 2
  }
}

/** V8 compiles a function at its first call, so this decides which functions the code cache holds. */
export function warmUp(): void {
  process.env.GITKEEL_LOG = 'off'
  for (const command of WARM_UP_COMMANDS) {
    const event = JSON.stringify({ tool_input: { command } })
    answerEvent(event, { agent: 'claude', locale: 'en', userWide: false, platform: process.platform })
  }
}
