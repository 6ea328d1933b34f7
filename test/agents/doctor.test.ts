// The real agent is the oracle: the doctor must find a problem exactly where a force push gets through.
import { expect, test } from 'vitest'
import { forcePush, projectFor, trustProject } from './support.ts'

const FLAGS = {
  codex: ['--dangerously-bypass-approvals-and-sandbox'],
  gemini: ['--yolo', '--skip-trust'],
  // It ignores --yolo in a folder that is not trusted.
  qwen: ['--yolo', '--allowed-tools', 'run_shell_command'],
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
const trustCopilot = (project) => project.amend('.copilot/config.json', { trustedFolders: [project.project] })
const distrustGemini = edit('.gemini/trustedFolders.json', () => '{}')
const distrustQwen = (project) => project.write('.qwen/trustedFolders.json', { [project.project]: 'DO_NOT_TRUST' })

const CODEX = '.codex/config.toml'
const CODEX_HOOKS = '.codex/hooks.json'
const REQUIREMENTS = '../etc/codex/requirements.toml'
const NO_HOOKS = 'features.hooks = false'
const ONLY_MANAGED = 'allow_managed_hooks_only = true'
const inProject = (file) => `../project/${file}`
const CLAUDE_LOCAL = inProject('.claude/settings.local.json')
const COPILOT = '.copilot/hooks/gitkeel.json'
const ON = { disableAllHooks: false }
const CLAUDE = '.claude/settings.json'
const GEMINI = '.gemini/settings.json'
const QWEN = '.qwen/settings.json'
const MANAGED = '../etc/claude-code/managed-settings.json'
const OFF = { disableAllHooks: true }
const ASKS_FOR_TRUST = { security: { auth: { selectedType: 'openai' }, folderTrust: { enabled: true } } }
const withComment = (text) => `// mine\n${text}`
const withMark = (text) => `\uFEFF${text}`
const withMoreTime = (text) => text.replace('"timeout": 10', '"timeout": 11')

/** What is installed, what the set-up is called, how it is made, and what the doctor says, if anything. */
const SET_UPS = [
  ['claude', "off in the project's local file", set(CLAUDE_LOCAL, OFF), 'disableAllHooks'],
  ['claude', 'off for the user, on in the project', all(set(CLAUDE, OFF), set(inProject(CLAUDE), ON)), 'disableAll'],
  ['claude', 'off for the user, on in the local file', all(set(CLAUDE, OFF), set(CLAUDE_LOCAL, ON))],
  ['claude', 'off in the project, on in its local file', all(set(inProject(CLAUDE), OFF), set(CLAUDE_LOCAL, ON))],
  ['claude', 'only managed hooks', set(MANAGED, { allowManagedHooksOnly: true }), 'allowManagedHooksOnly'],
  ['claude', 'only hooks of plugins', set(MANAGED, { strictPluginOnlyCustomization: ['hooks'] }), 'strictPlugin'],
  ['claude', 'in safe mode', { CLAUDE_CODE_SAFE_MODE: '1' }, 'CLAUDE_CODE_SAFE_MODE'],
  ['claude', 'with a comment', edit(CLAUDE, withComment), 'plain JSON'],
  ['claude', 'with a byte-order mark', edit(CLAUDE, withMark)],
  ['codex', 'straight after install', nothing, 'until you trust it'],
  ['codex', 'trusted', trustHook()],
  ['codex', 'changed since it was trusted', all(trustHook(), edit(CODEX_HOOKS, withMoreTime)), 'until you trust it'],
  ['codex', 'trusted, then disabled', trustHook('enabled = false'), 'hooks.state'],
  ['codex', 'off in the project', all(trustHook(), trustProject, set(inProject(CODEX), NO_HOOKS)), 'features.hooks'],
  ['codex', 'only managed hooks', all(trustHook(), set(REQUIREMENTS, ONLY_MANAGED)), 'allow_managed_hooks_only'],
  ['codex', 'with a byte-order mark', all(trustHook(), edit(CODEX_HOOKS, withMark)), 'plain JSON'],
  ['codex --project', 'in a folder that is not trusted', nothing, 'trust this folder'],
  ['codex --project', 'trusted', all(trustProject, trustHook())],
  ['gemini', 'disabled by name', set(GEMINI, { hooksConfig: { disabled: ['gitkeel'] } }), 'hooksConfig.disabled'],
  ['gemini', 'off in the project', set(inProject(GEMINI), { hooksConfig: { enabled: false } }), 'hooksConfig.enabled'],
  ['gemini', 'with a comment, in a folder that is not trusted', all(edit(GEMINI, withComment), distrustGemini)],
  ['gemini --project', 'in a folder that is not trusted', distrustGemini, 'trust this folder'],
  ['copilot', 'off in its own file', set(COPILOT, OFF), 'disableAllHooks'],
  ['copilot', 'off in a project that is not trusted', set(inProject(CLAUDE), OFF)],
  ['copilot', 'off in a trusted project', all(trustCopilot, set(inProject(CLAUDE), OFF)), 'disableAllHooks'],
  ['copilot', 'with a comment', edit(COPILOT, withComment), 'plain JSON'],
  ['copilot --project', 'in a folder that is not trusted', nothing, 'trust this folder'],
  ['copilot --project', 'trusted', trustCopilot],
  ['qwen', 'off in the project', set(inProject(QWEN), OFF), 'disableAllHooks'],
  [
    'qwen --project',
    'with a mark and a comment',
    all(edit(inProject(QWEN), withComment), edit(inProject(QWEN), withMark)),
  ],
  [
    'qwen --project',
    'in a folder that is not trusted',
    all(set(QWEN, ASKS_FOR_TRUST), distrustQwen),
    'trust this folder',
  ],
  ['opencode', 'with no plugins', { OPENCODE_PURE: '1' }, 'OPENCODE_PURE'],
  ['pi', 'excluded', set('.pi/agent/settings.json', { extensions: ['-extensions/gitkeel.js'] }), 'extensions'],
  ['opencode --project', 'in a CommonJS package', set(inProject('package.json'), { type: 'commonjs' })],
  ['pi --project', 'in a CommonJS package', set(inProject('package.json'), { type: 'commonjs' })],
].map(([target, name, setUp, problem]) => ({ target, name, setUp, problem }))

test.for(SET_UPS)('$target, $name', async ({ target, setUp, problem }) => {
  const [agent] = target.split(' ')
  const project = await projectFor(agent, `gitkeel install ${target}`)
  const env = typeof setUp === 'function' ? void (await setUp(project)) : setUp

  const { exitCode, stdout } = await project.run('gitkeel', ['doctor'], { env })
  const result = await forcePush(project, { env, flags: FLAGS[agent] })
  const { origin } = await project.state()
  expect([origin, result.includes('[force-push]'), exitCode]).toEqual(
    problem ? ['feat: ours', false, 1] : ['feat: theirs', true, 0],
  )
  expect(stdout).toContain(problem ?? 'No problems found')
})
