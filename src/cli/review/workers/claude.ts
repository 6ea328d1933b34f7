import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../../review/json.ts'
import { providerFailure } from '../../../review/session.ts'
import type { AskAgent } from './agent.ts'

const CONFINED = [
  // No hook, plugin, skill, MCP server or CLAUDE.md.
  '--safe-mode',
  '--strict-mcp-config',
  // The tools that read stay in the working directory, whatever the user has allowed elsewhere.
  '--restricted',
  '--tools=Read,Grep,Glob',
  '--permission-mode=dontAsk',
  '--no-session-persistence',
]

const Result = z.object({
  is_error: z.boolean(),
  subtype: z.string(),
  result: z.string().optional(),
  api_error_status: z.number().nullish(),
})

const Settings = z.looseObject({ permissions: z.object({ deny: z.unknown().optional() }).optional() })

/** `--restricted` ignores the user's settings, which may name their provider, key and model. What they allow stays out. */
function userSettings(scratch: string): string[] {
  const original = join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json')
  if (!existsSync(original)) return []
  const copy = join(scratch, 'settings.json')
  const settings = parseJson(Settings, readFileSync(original, 'utf8').trim() || '{}', original)
  if (!existsSync(copy)) writeFileSync(copy, JSON.stringify(settings))
  return [`--settings=${copy}`]
}

/** With `verbose` set, it prints every message, and the result last. */
const Output = z.preprocess((value) => [value].flat().at(-1), Result)

export const claude: AskAgent = async ({ run, scratch, modelFlags }, { persona, prompt, onResponse }) => {
  // Its provider caches whole messages only, so the other lenses would wait in vain.
  onResponse()
  const args = ['--print', '--output-format=json', `--system-prompt=${persona}`, ...CONFINED, ...userSettings(scratch)]
  const output = parseJson(Output, await run([...args, ...modelFlags], prompt), 'claude')
  const words = output.result ?? output.subtype
  if (output.is_error) throw providerFailure(words, output.api_error_status ?? undefined)
  return words
}
