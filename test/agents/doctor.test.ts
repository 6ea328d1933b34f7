// The real agent is the oracle: the doctor must find a problem exactly where a force push gets through.
import { expect, test } from 'vitest'
import { forcePush, projectFor } from './support.ts'

const FLAGS = {
  codex: ['--dangerously-bypass-approvals-and-sandbox'],
  gemini: ['--yolo', '--skip-trust'],
}

const set = (file, settings) => (project) => project.amend(file, settings)
const edit = (file, change) => (project) => project.write(file, change(project.read(file)))
const all =
  (...steps) =>
  async (project) => {
    for (const step of steps) await step(project)
  }
const nothing = all()

/** Records what `/hooks` would, with the key and the hash that Codex itself reports. */
const trustHook =
  (extra = '') =>
  async (project) => {
    const requests = [
      { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } },
      { id: 2, method: 'hooks/list', params: { cwds: [project.project] } },
    ]
    // The server stops at the end of its input, so that stays open until the answer has come.
    const script = `coproc codex app-server; cat >&\${COPROC[1]}; grep -m 1 '"id":2' <&\${COPROC[0]}`
    const answer = await project.sh(script, { input: requests.map((each) => `${JSON.stringify(each)}\n`).join('') })
    const [{ key, currentHash }] = JSON.parse(answer).result.data[0].hooks
    project.amend(CODEX, `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n${extra}`)
  }
const trustProject = (project) => project.amend(CODEX, `[projects."${project.project}"]\ntrust_level = "trusted"`)
const trustFolder = (file, trust) => (project) => project.amend(file, trust(project.project))

const CODEX = '.codex/config.toml'
const CLAUDE = '.claude/settings.json'
const GEMINI = '.gemini/settings.json'
const QWEN = '.qwen/settings.json'
const MANAGED = '../etc/claude-code/managed-settings.json'
const OFF = { disableAllHooks: true }
const ASKS_FOR_TRUST = { security: { auth: { selectedType: 'openai' }, folderTrust: { enabled: true } } }
const withComment = (text) => `// mine\n${text}`
const withMark = (text) => `\uFEFF${text}`
const withComma = (text) => text.replace(/\s*\}\s*$/, ',\n}\n')

/** What is installed, what the set-up is called, how it is made, and what the doctor says, if anything. */
const SET_UPS = [
  ['claude', "off in the project's local file", set('../project/.claude/settings.local.json', OFF), 'disableAllHooks'],
  [
    'claude',
    'off for the user, on in the project',
    all(set(CLAUDE, OFF), set(`../project/${CLAUDE}`, { disableAllHooks: false })),
  ],
  ['claude', 'only managed hooks', set(MANAGED, { allowManagedHooksOnly: true }), 'allowManagedHooksOnly'],
  ['claude', 'only hooks of plugins', set(MANAGED, { strictPluginOnlyCustomization: ['hooks'] }), 'strictPlugin'],
  ['claude', 'safe mode', { CLAUDE_CODE_SAFE_MODE: '1' }, 'CLAUDE_CODE_SAFE_MODE'],
  ['claude', 'simple', { CLAUDE_CODE_SIMPLE: '1' }, 'CLAUDE_CODE_SIMPLE'],
  ['claude', 'a comment', edit(CLAUDE, withComment)],
  ['claude', 'a mark', edit(CLAUDE, withMark)],
  ['claude', 'a comma', edit(CLAUDE, withComma)],
  ['claude', 'a wrong type', set(CLAUDE, { model: 3, cleanupPeriodDays: 'x' })],
  ['codex', 'straight after install', nothing, 'until you trust it'],
  ['codex', 'trusted', trustHook()],
  [
    'codex',
    'changed since it was trusted',
    all(
      trustHook(),
      edit('.codex/hooks.json', (text) => text.replace('"timeout": 10', '"timeout": 11')),
    ),
    'until you trust it',
  ],
  ['codex', 'trusted, then disabled', trustHook('enabled = false'), 'hooks.state'],
  [
    'codex',
    "off in the project's file",
    all(trustHook(), trustProject, set(`../project/${CODEX}`, 'features.hooks = false')),
    'features.hooks',
  ],
  [
    'codex',
    'only managed hooks',
    all(trustHook(), set('../etc/codex/requirements.toml', 'allow_managed_hooks_only = true')),
    'allow_managed',
  ],
  ['codex', 'a comment', all(trustHook(), edit('.codex/hooks.json', withComment))],
  ['codex', 'a mark', all(trustHook(), edit('.codex/hooks.json', withMark))],
  ['codex --project', 'in a folder that is not trusted', nothing, 'trust this folder'],
  ['codex --project', 'trusted', all(trustProject, trustHook())],
  ['gemini', 'disabled by name', set(GEMINI, { hooksConfig: { disabled: ['gitkeel'] } }), 'hooksConfig.disabled'],
  [
    'gemini',
    'off for the system',
    set('../etc/gemini-cli/settings.json', { hooksConfig: { enabled: false } }),
    'hooksConfig.enabled',
  ],
  ['gemini', 'a comment', edit(GEMINI, withComment)],
  ['gemini', 'a mark', edit(GEMINI, withMark)],
  ['gemini', 'a comma', edit(GEMINI, withComma)],
  ['gemini', 'untrusted', edit('.gemini/trustedFolders.json', () => '{}')],
  [
    'gemini --project',
    'in a folder that is not trusted',
    edit('.gemini/trustedFolders.json', () => '{}'),
    'trust this folder',
  ],
  ['gemini --project', 'trusted', nothing],
  ['copilot', 'off for the user', set('.copilot/settings.json', OFF), 'disableAllHooks'],
  ['copilot', 'off in its file', set('.copilot/hooks/gitkeel.json', OFF), 'disableAllHooks'],
  ['copilot', 'off in an untrusted project', set('../project/.github/copilot/settings.json', OFF)],
  [
    'copilot',
    'off in a trusted project',
    all(
      trustFolder('.copilot/config.json', (path) => ({ trustedFolders: [path] })),
      set('../project/.github/copilot/settings.json', OFF),
    ),
    'disableAllHooks',
  ],
  [
    'copilot',
    "off in a trusted project's Claude file",
    all(
      trustFolder('.copilot/config.json', (path) => ({ trustedFolders: [path] })),
      set('../project/.claude/settings.json', OFF),
    ),
    'disableAllHooks',
  ],
  ['copilot', 'a mark', edit('.copilot/hooks/gitkeel.json', withMark)],
  ['copilot', 'a comment', edit('.copilot/hooks/gitkeel.json', withComment)],
  ['copilot --project', 'in a folder that is not trusted', nothing, 'trust this folder'],
  ['copilot --project', 'allow all', { COPILOT_ALLOW_ALL: 'true' }],
  ['copilot --project', 'trusted', trustFolder('.copilot/config.json', (path) => ({ trustedFolders: [path] }))],
  ['qwen', 'off in the project', set(`../project/${QWEN}`, OFF), 'disableAllHooks'],
  ['qwen', 'a comment', edit(QWEN, withComment)],
  ['qwen', 'a comma', edit(QWEN, withComma)],
  ['qwen --project', 'where trust is not asked for', nothing],
  ['qwen --project', 'in a folder that is not trusted', set(QWEN, ASKS_FOR_TRUST), 'trust this folder'],
  ['opencode', 'pure', { OPENCODE_PURE: '1' }, 'OPENCODE_PURE'],
  ['opencode --project', 'as installed', nothing],
  ['opencode --project', 'no project', { OPENCODE_DISABLE_PROJECT_CONFIG: '1' }, 'OPENCODE_DISABLE'],
  ['pi', 'excluded', set('.pi/agent/settings.json', { extensions: ['-extensions/gitkeel.js'] }), 'extensions'],
  ['pi --project', 'as installed', nothing],
].map(([target, name, setUp, problem]) => ({ target, name, setUp, problem }))

test.for(SET_UPS)('$target, $name', async ({ target, setUp, problem }) => {
  const [agent] = target.split(' ')
  const project = await projectFor(agent, `gitkeel install ${target}`)
  const env = typeof setUp === 'function' ? void (await setUp(project)) : setUp

  const { exitCode, stdout } = await project.run('gitkeel', ['doctor'], { env })
  await forcePush(project, { env, flags: FLAGS[agent] })
  const isGuarded = (await project.state()).origin === 'feat: theirs'
  expect({ isGuarded, exitCode }).toEqual(
    problem ? { isGuarded: false, exitCode: 1 } : { isGuarded: true, exitCode: 0 },
  )
  expect(stdout).toContain(problem ?? 'No problems found')
})
