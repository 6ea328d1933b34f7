// The version of each agent that is tested, and how to point it at the scripted model with no login.
import type { ToolCall } from './model-formats.ts'

/** Each sandbox has a network of its own, so one port serves all. */
export const MODEL_PORT = 4141
const URL = `http://127.0.0.1:${MODEL_PORT}`
const KEY = 'scripted-key'

export interface Driver {
  readonly package: string
  readonly version: string
  readonly env: Readonly<Record<string, string>>
  /** By path in the home folder. */
  readonly files?: (project: string) => Record<string, string | object>
  /** Sends one prompt, with no screen. */
  readonly headless: readonly string[]
  /** Switches the agent's own prompts off, so that only gitkeel can stop a command. */
  readonly unguarded: readonly string[]
  shell(command: string): ToolCall
}

const geminiSettings = (selectedType: string) => ({
  security: { auth: { selectedType } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
})

const CODEX_SETTINGS = `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "${URL}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`

export const DRIVERS = {
  claude: {
    package: '@anthropic-ai/claude-code',
    version: '2.1.358',
    env: { ANTHROPIC_BASE_URL: URL, ANTHROPIC_AUTH_TOKEN: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
    headless: ['-p', 'go'],
    unguarded: ['--dangerously-skip-permissions'],
    shell: (command) => ({ tool: 'Bash', input: { command } }),
  },
  codex: {
    package: '@openai/codex',
    version: '0.177.4',
    env: { SCRIPTED_KEY: KEY },
    files: () => ({ '.codex/config.toml': CODEX_SETTINGS }),
    headless: ['exec', 'go'],
    unguarded: ['--dangerously-bypass-approvals-and-sandbox', '--dangerously-bypass-hook-trust'],
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
  },
  gemini: {
    package: '@google/gemini-cli',
    version: '0.72.0',
    env: { GOOGLE_GEMINI_BASE_URL: URL, GEMINI_API_KEY: KEY, GEMINI_MODEL: 'gemini-2.5-pro' },
    files: (project) => ({
      '.gemini/settings.json': geminiSettings('gemini-api-key'),
      '.gemini/trustedFolders.json': { [project]: 'TRUST_FOLDER' },
    }),
    headless: ['-p', 'go'],
    unguarded: ['--yolo'],
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  },
  copilot: {
    package: '@github/copilot',
    version: '1.0.102',
    env: {
      COPILOT_PROVIDER_BASE_URL: `${URL}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: 'scripted',
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
    },
    headless: ['-p', 'go'],
    unguarded: ['--yolo'],
    shell: (command) => ({ tool: 'bash', input: { command, description: 'A test' } }),
  },
  qwen: {
    package: '@qwen-code/qwen-code',
    version: '0.24.4',
    env: { OPENAI_BASE_URL: `${URL}/v1`, OPENAI_API_KEY: KEY, OPENAI_MODEL: 'scripted' },
    files: () => ({ '.qwen/settings.json': geminiSettings('openai') }),
    headless: ['-p', 'go'],
    unguarded: ['--yolo'],
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  },
  opencode: {
    package: 'opencode-ai',
    version: '1.19.5',
    env: {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
    },
    files: () => ({
      '.config/opencode/opencode.json': {
        model: 'scripted/scripted',
        share: 'disabled',
        permission: { external_directory: 'allow' },
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${URL}/v1`, apiKey: KEY },
            models: { scripted: {} },
          },
        },
      },
    }),
    headless: ['run', 'go'],
    unguarded: [],
    shell: (command) => ({ tool: 'bash', input: { command, description: 'A test' } }),
  },
  pi: {
    package: '@mariozechner/pi-coding-agent',
    version: '0.73.1',
    env: { PI_OFFLINE: '1', PI_TELEMETRY: '0' },
    files: () => ({
      '.pi/agent/settings.json': { defaultProvider: 'scripted', defaultModel: 'scripted' },
      '.pi/agent/models.json': {
        providers: {
          scripted: { baseUrl: `${URL}/v1`, api: 'openai-completions', apiKey: KEY, models: [{ id: 'scripted' }] },
        },
      },
    }),
    headless: ['-p', 'go'],
    unguarded: [],
    shell: (command) => ({ tool: 'bash', input: { command } }),
  },
} satisfies Record<string, Driver>

export type DrivenAgent = keyof typeof DRIVERS
