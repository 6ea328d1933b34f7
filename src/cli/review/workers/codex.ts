import { realpathSync } from 'node:fs'
import { z } from 'zod'
import { parseJson } from '../../../review/json.ts'
import { providerFailure } from '../../../review/session.ts'
import type { AskAgent } from './agent.ts'

const UNUSED_FEATURES = [
  'apps',
  'plugins',
  'hooks',
  'multi_agent',
  'goals',
  'browser_use',
  'computer_use',
  'image_generation',
  'view_image',
  'shell_snapshot',
]

/** `--sandbox read-only` would let its commands read the whole disk, the files that the copy leaves out included. */
function confinement(executable: string): string[] {
  // Its sandbox starts each command through Codex's own binary, which npm installs in another package.
  const installation = realpathSync(executable).replace(/(?<=[\\/]node_modules)[\\/].*/, '')
  const readable = [':minimal', ':workspace_roots', installation].map((path) => `${JSON.stringify(path)}="read"`)
  return [
    'default_permissions="gitkeel-review"',
    `permissions.gitkeel-review.filesystem={${readable.join(',')}}`,
    'approval_policy="never"',
    'shell_environment_policy.inherit="core"',
    'allow_login_shell=false',
    'web_search="disabled"',
    ...UNUSED_FEATURES.map((name) => `features.${name}=false`),
  ]
}

const overrides = (settings: readonly string[]): string[] => settings.map((setting) => `--config=${setting}`)

const Servers = z.array(z.object({ name: z.string() }))

const Event = z.object({
  item: z.object({ type: z.string(), text: z.string().optional() }).optional(),
  error: z.object({ message: z.string() }).optional(),
})

export const codex: AskAgent = async ({ executable, run, modelFlags }, { persona, prompt }) => {
  const confined = confinement(executable)
  // MCP servers run outside the sandbox, and can only be switched off by name.
  const servers = parseJson(Servers, await run(['mcp', 'list', '--json', ...overrides(confined)]), 'codex mcp list')
  const settings = [
    ...confined,
    `mcp_servers={${servers.map(({ name }) => `${JSON.stringify(name)}={enabled=false}`).join(',')}}`,
    `developer_instructions=${JSON.stringify(persona)}`,
  ]
  const args = ['exec', '--json', '--ephemeral', '--skip-git-repo-check', '--ignore-rules', ...overrides(settings)]
  const lines = (await run([...args, ...modelFlags, '-'], prompt)).split('\n').filter(Boolean)
  const events = lines.map((line) => parseJson(Event, line, 'codex exec'))

  const failure = events.at(-1)?.error?.message
  if (failure) throw providerFailure(failure, Number(/\bstatus:? (\d{3})\b/.exec(failure)?.[1]))
  return events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text ?? ''
}
