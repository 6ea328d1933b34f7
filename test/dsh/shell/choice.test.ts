import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { runSubagent } from '../../../src/dsh/adapter/subagents.ts'
import { onWindows } from '../../git-bash/support.ts'
import { hostModule } from '../../support/dsh/boot.ts'
import { hostVersion } from '../../support/dsh/versions.ts'
import { createWorld, runHeadless } from '../../support/host-world.ts'
import { bash } from '../../support/model.ts'
import { runCode, useHost } from '../support.ts'
import { asWindows, pwsh, shellsOffered, useWindowsHost } from './support.ts'

const escalated = (command, mode = 'danger-full-access') =>
  bash(command, { sandbox_permissions: mode, justification: 'Git Bash' })
const descriptionOfBash = ({ model }) =>
  model.requests.at(-1).tools.find((tool) => tool.function.name === 'bash').function.description

async function expectOnlyPowerShell(host) {
  const [fromBash, fromPwsh] = await host.run(bash('touch ran'), pwsh('echo works'))
  expect(shellsOffered(host)).toEqual(['pwsh'])
  expect(fromBash).toMatch(/^Error: /)
  expect(fromPwsh).toMatch(/works\s*$/)
  expect(existsSync(join(host.repo, 'ran'))).toBe(false)
  return fromBash
}

test('with Git Bash, bash is described as such, and pwsh is hidden and refused', async () => {
  const host = await useWindowsHost()
  expect((await host.run(pwsh('echo a')))[0]).toContain('use the bash tool')
  expect(shellsOffered(host)).toEqual(['bash'])
  expect(descriptionOfBash(host)).toMatch(/Git Bash.*\/d\/x or C:\/x/)
  expect(descriptionOfBash(host)).not.toContain('sandbox')
  expect(host.model.requests.at(-1).messages[0].content).not.toContain('On Windows a killed process')
  expect((await host.command('/gitkeel')).text).toContain('bash.exe, found through')
})

test("a pwsh in the agent's own scope, as the web presets have, gives way too", async () => {
  const host = await useWindowsHost({ patches: [{ id: 'tool-pwsh', disabled: true }] })
  await host.agent.ctx.plugin(hostModule(host.host, 'dsh-tool-pwsh'), {})
  expect(await host.run(pwsh('echo a'), bash('echo b'))).toEqual([expect.stringContaining('use the bash tool'), 'b\n'])
  expect(shellsOffered(host)).toEqual(['bash'])
  host.permit('workspace-write')
  await expectOnlyPowerShell(host)
})

test.for([
  { preset: 'danger-full-access', shell: 'bash', other: 'pwsh' },
  { preset: 'workspace-write', shell: 'pwsh', other: 'bash' },
])(
  'under the code preset and $preset, the prompt names $shell, and only that runs',
  async ({ preset, shell, other }) => {
    const host = await useWindowsHost({ preset, presets: hostVersion === '0.1' })
    host.agent.ctx.tools.presentAs(hostVersion === '0.1' ? 'code' : 'ptc')
    const call = (tool) =>
      runCode(`return (await tools.${tool}({ command: 'echo works', description: 'Echo' })).stdout.text`)
    expect(await host.run(call(shell), call(other))).toEqual([
      expect.stringMatching(/works\s*$/),
      expect.stringMatching(new RegExp(`^Error: .*use the ${shell} tool`, 'is')),
    ])
    expect(host.model.requests.at(-1).messages[0].content).toContain(`tools.${other} is refused. Use tools.${shell}`)
  },
)

test('an agent that is denied bash keeps PowerShell', async () => {
  const host = await useWindowsHost()
  await host.run()
  host.agent.ctx.tools.restrict({ deny: ['bash'] })
  await expectOnlyPowerShell(host)
})

test("other plugins' commands still go to PowerShell", async () => {
  const { shell, sandboxPolicy } = (await useWindowsHost()).ctx
  const request = { command: 'echo $PSHOME', sandboxPolicy: sandboxPolicy.resolve({ mode: 'danger-full-access' }) }
  const spec = shell.resolve(request)
  const { stdout } = await (shell.run?.(spec) ?? (await shell.execute(spec)).result())
  expect(stdout.text).toMatch(/^-NoLogo|PowerShell/)
})

test.for(['read-only', 'workspace-write'])('under %s, bash runs only with the consent of the user', async (preset) => {
  const host = await useWindowsHost({ preset })
  const ran = join(host.repo, 'ran')
  const asked = host.answer('rejected')
  const hints = await host.run(
    bash('touch ran'),
    bash('touch ran', { run_in_background: true }),
    escalated('touch ran', 'workspace-write'),
  )
  for (const hint of hints) expect(hint).toContain('sandbox_permissions: "danger-full-access"')
  expect((await host.run(escalated('cd C:\\x')))[0]).toContain("cd 'C:/x'")
  expect(asked).toEqual([])
  expect(descriptionOfBash(host)).toContain('every call needs')

  expect((await host.run(escalated('touch ran')))[0]).toContain('rejected')
  expect(existsSync(ran)).toBe(false)
  host.answer('allowed-once')
  await host.run(escalated('touch ran'))
  expect(existsSync(ran)).toBe(true)
})

test('the executor itself refuses a sandboxed call that another plugin lets through', async () => {
  const host = await useWindowsHost({ preset: 'workspace-write' })
  host.ctx.on('tools/pre-execute', async () => ({ kind: 'allow' }), { prepend: true })
  const [waited, started] = await host.run(bash('touch ran'), bash('touch ran', { run_in_background: true }))
  // DSH 0.2 starts the job first, and reports the refusal as its end.
  const [, job_id] = /started background job (\S+)/.exec(started) ?? []
  const [background] = job_id ? await host.run({ tool: 'job_output', args: { job_id, wait: true } }) : [started]
  for (const result of [waited, background]) expect(result).toContain('cannot start in the Windows sandbox')
  expect(existsSync(join(host.repo, 'ran'))).toBe(false)
})

test('a sandboxed session with nobody to ask keeps PowerShell', async () => {
  const host = await useWindowsHost({ preset: 'workspace-write' })
  expect(await expectOnlyPowerShell(host)).toContain('cannot ask to leave it. Use the pwsh tool.')
})

test.for([
  ['workspace-write', 'pwsh'],
  ['danger-full-access', 'bash'],
])('a subagent under %s gets %s', async ([preset, shell]) => {
  const host = await useWindowsHost({ preset })
  host.answer('allowed-once')
  let offered
  host.model.scripts.Child = ({ results }) => {
    offered = shellsOffered(host)
    return results.length === 0 ? { ...bash('echo child'), tool: shell } : undefined
  }
  const task = { provider: 'spawn', parent: host.agent, label: 'Child', prompt: 'Child', tools: ['bash', 'pwsh'] }
  const { output } = await runSubagent(host.ctx, { ...task, signal: new AbortController().signal })
  expect(offered).toEqual([shell])
  expect(output[0].text).toMatch(/child(\\r)?\\n"]$/)
})

test.skipIf(onWindows)('without Git Bash the host boots with PowerShell, until a setting names one', async () => {
  const shellPath = asWindows().env.GIT_BASH
  const host = await useWindowsHost({ env: { GIT_BASH: '' } })
  expect(await expectOnlyPowerShell(host)).toContain('Git Bash was not found')
  await host.configure({ gitBash: { shellPath } })
  expect(await host.run(bash('echo found'))).toEqual(['found\n'])
})

test('the switch gives PowerShell back at once, and takes it away again', async () => {
  const host = await useWindowsHost({ gitBash: { enabled: false } })
  await expectOnlyPowerShell(host)
  await host.configure({ gitBash: { enabled: true } })
  expect(await host.run(bash('echo on'))).toEqual(['on\n'])
  await host.configure({ gitBash: { enabled: false } })
  await expectOnlyPowerShell(host)
})

test.for(['gitkeel', 'gitkeel-shell'])('with the row %s disabled, PowerShell works', async (id) => {
  await expectOnlyPowerShell(await useWindowsHost({ patches: [{ id, disabled: true }] }))
})

test("another plugin's bash is left alone", async () => {
  const host = await useWindowsHost({ patches: [{ id: 'tool-bash', disabled: false }] })
  await host.run()
  expect(shellsOffered(host)).toEqual(['bash', 'pwsh'])
  expect((await host.command('/gitkeel')).text).toContain('Another plugin has the tool bash')
})

test.skipIf(onWindows).for([{}, { disabled: false }])('on other systems nothing changes: %j', async (row) => {
  const host = await useHost({ patches: [{ id: 'gitkeel-shell', ...row }] })
  host.permit('danger-full-access')
  expect(await host.run(bash('echo C:\\a >nul; cat nul'))).toEqual(['C:a\n'])
  expect(descriptionOfBash(host)).not.toContain('Git Bash')
})

test.for([
  ['danger-full-access', [expect.stringMatching(/^from bash/), expect.stringContaining('use the bash tool')], ['bash']],
  ['workspace-write', [expect.stringContaining('Use the pwsh tool'), expect.stringMatching(/from-pwsh\s*$/)], ['pwsh']],
])('a headless run under %s has a shell from its first turn', async ([mode, results, shells]) => {
  const { env, patches } = asWindows()
  const world = await createWorld({
    app: 'headless',
    locale: 'en',
    scripts: { Go: [bash('echo from bash'), pwsh('echo from-pwsh')] },
  })
  onTestFinished(world.close)
  writeFileSync(join(world.profile, 'cordis.patch.yml'), JSON.stringify(patches))
  expect(await runHeadless(world, 'Go', { ...env, DSH_PERMISSION_MODE: mode })).toEqual(results)
  expect(shellsOffered({ model: { requests: world.model.requests.slice(0, 1) } })).toEqual(shells)
})
