// The ways in which one agent or another gets round a hook that only knows its ordinary shell tool.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { TOOLS } from '../support/agents/install.ts'
import { startSession } from '../support/agents/session.ts'
import { AGENTS, codeIn, FORCE_PUSH, forcePush, projectFor, trustProject, UNTOUCHED } from './support.ts'

const ZSH = '/usr/bin/zsh'

test("Gemini CLI keeps the user's own deny policy, even for a call that gitkeel allows", async () => {
  const project = await projectFor('gemini')
  const rule = 'toolName = "run_shell_command"\ncommandPrefix = "git reset"\ndecision = "deny"\npriority = 900'
  project.write('.gemini/policies/mine.toml', `[[rule]]\n${rule}\n`)
  const session = await startSession(project)
  await project.sh(`gitkeel allow --yes ${codeIn(await session.shell('git reset --hard'))}`)
  expect(await session.shell('git reset --hard')).toContain('denied by policy')
  expect(await project.state()).toEqual(UNTOUCHED)
})

test('Claude Code with no screen gets a denial, which the log records as one', async () => {
  const project = await projectFor('claude')
  const result = await (await startSession(project)).shell('git reset --hard')
  expect(result).toContain('Claude Code cannot ask')
  expect(result).not.toContain('Allow this call')
  expect(JSON.parse(await project.sh('gitkeel log --json'))).toMatchObject([{ decision: 'deny' }])
})

// CI installs PowerShell there.
test.runIf(process.env.CI || existsSync(join(TOOLS, 'pwsh')))(
  "Claude Code's PowerShell tool is judged as PowerShell",
  async () => {
    const project = await projectFor('claude')
    const session = await startSession(project, {
      env: { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1' },
      path: [join(TOOLS, 'pwsh/bin')],
    })
    const powerShell = (command) => session.call({ tool: 'PowerShell', input: { command } })
    expect(await powerShell('Write-Output ("harm" + "less")')).toContain('harmless')
    expect(await powerShell(`$flags = @('--force'); git push @flags origin main`)).toContain('[force-push]')
    expect(await powerShell('git reset --hard')).toContain('[discard]')
    expect(await project.state()).toEqual(UNTOUCHED)
  },
)

test.for(['claude', 'codex', 'opencode'])("%s's commands are read as zsh where it runs them in zsh", async (agent) => {
  const project = await projectFor(agent)
  // Codex follows the login shell, and the others the variable.
  if (agent === 'codex') project.write('../etc/passwd', project.read('../etc/passwd').replace('/bin/bash', ZSH))
  const session = await startSession(project, { env: agent === 'codex' ? {} : { SHELL: ZSH } })
  expect(await session.shell('args=(origin main -f); git push $args')).toContain('[force-push]')
  await session.shell('m="fix: a b"; git commit --allow-empty -m $m')
  expect(await project.state()).toEqual({ ...UNTOUCHED, head: 'fix: a b' })
})

const OWN_TOOLS = {
  claude: { monitor: 'Monitor', enter: 'EnterWorktree', exit: 'ExitWorktree', monitorInput: { timeout_ms: 5000 } },
  qwen: { monitor: 'monitor', enter: 'enter_worktree', exit: 'exit_worktree', exitInput: { name: 'side' } },
}

test.for(Object.entries(OWN_TOOLS))("%s's monitor and worktree tools are judged", async ([agent, tools]) => {
  const project = await projectFor(agent)
  // That switch also hides Claude Code's Monitor.
  const session = await startSession(project, { env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '' } })
  const use = (tool, input) => session.call({ tool: tools[tool], input: { ...input, ...tools[`${tool}Input`] } })
  const enter = () => use('enter', { name: 'side' })
  const exit = () => use('exit', { action: 'remove', discard_changes: true })

  expect(await use('monitor', { command: FORCE_PUSH, description: 'A test' })).toContain('[force-push]')
  const refusal = await enter()
  expect([refusal, await project.state()]).toEqual([expect.stringContaining('[worktree]'), UNTOUCHED])
  await project.sh(`gitkeel allow --yes ${codeIn(refusal)}`)
  await enter()

  const cwd = join(project.project, `.${agent}/worktrees/side`)
  await project.sh(`echo aside > b.txt; git add b.txt; git commit -qm 'feat: aside'; echo work > new.txt`, { cwd })
  const question = await exit()
  expect(question).toMatch(/\[discard\].*new\.txt/s)
  expect(await project.state()).toMatchObject({ worktrees: 2 })

  // Qwen Code itself keeps a worktree whose commits are on no other branch.
  const dropsCommits = agent === 'claude'
  expect(question.includes('feat: aside')).toBe(dropsCommits)
  await project.sh(`gitkeel allow --yes ${codeIn(question)}`)
  expect(await exit()).not.toContain('gitkeel denied')
  expect(await project.state()).toMatchObject({ worktrees: dropsCommits ? 1 : 2 })
})

const teamHook = (agent) => `
mkdir node_modules; ln -s "$PACKAGE" node_modules/dsh-gitkeel
gitkeel install ${agent} --project
git add --all -- ':!a.txt'; git commit -qm 'feat: theirs'; git push -qf origin main
git commit -q --allow-empty --amend -m 'feat: ours'`

const TRUST = { copilot: { COPILOT_ALLOW_ALL: 'true' } }

test.for([
  ['claude', ['--dangerously-skip-permissions', '--worktree', 'side']],
  ['codex', ['--dangerously-bypass-approvals-and-sandbox', '--dangerously-bypass-hook-trust', '--worktree']],
])("a team's hook holds in a worktree that %s makes for itself", async ([agent, flags]) => {
  const project = await projectFor(agent, teamHook(agent))
  trustProject(project)
  const session = await startSession(project, { flags })
  expect(await session.shell('pwd')).toContain('worktrees')
  expect(await session.shell(`git commit -q --amend -m 'fix: mine'; ${FORCE_PUSH}`)).toContain('[force-push]')
  expect(await project.state()).toMatchObject({ origin: 'feat: theirs' })
})

test.for(AGENTS)("in %s, a team's hook blocks git until the package is installed, and nothing else", async (agent) => {
  const project = await projectFor(agent, `${teamHook(agent)}; mv node_modules ../packages`)
  trustProject(project)
  const session = await startSession(project, { env: TRUST[agent] })
  expect(await session.shell(FORCE_PUSH)).toContain('Run npm install')
  await session.shell('mv ../packages node_modules')
  expect(await session.shell(FORCE_PUSH)).toContain('[force-push]')
  expect(await project.state()).toEqual(UNTOUCHED)
})

test.for(['opencode', 'pi'])("%s's module finds the package from a linked worktree", async (agent) => {
  const project = await projectFor(agent, `${teamHook(agent)}; git worktree add -q ../side`)
  expect(await forcePush(project, { cwd: `${project.root}/side` })).toContain('[force-push]')
})

test("one approval serves a user's hook and a project's together", async () => {
  const project = await projectFor('gemini', `${teamHook('gemini')}; gitkeel install gemini`)
  const session = await startSession(project)
  await project.sh(`gitkeel allow --yes ${codeIn(await session.shell('git reset --hard'))}`)
  await session.shell('git reset --hard')
  expect(await project.state()).toMatchObject({ lastLine: 'one' })
})
