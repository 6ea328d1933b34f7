import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bash } from '../support/model.ts'
import { fixtureRow, useHost } from './support.ts'

const linesOf = async (host) => (await host.command('/gitkeel')).text.split('\n')

test('/gitkeel lists the rules by level, and says why a part is off', async () => {
  const host = await useHost({
    settings: { strictCommit: false, gitBash: { enabled: false } },
    patches: [{ id: 'gitkeel-review', disabled: true }],
  })
  expect(await linesOf(host)).toEqual([
    'Guard: on. Watching: bash, terminal_send, pwsh.',
    '  deny: force-push, pr, unreadable, protected-branch',
    '  ask: worktree, discard, delete, skip-hooks',
    '  off: commit',
    'GitHub tools: on.',
    'Code review: off. Its row is disabled in this profile.',
    'Git Bash: off. It is switched off in the settings.',
  ])
})

test('/gitkeel speaks the language of the host', async () => {
  const host = await useHost({ locale: 'zh', settings: { enforce: false } })
  expect((await linesOf(host))[0]).toBe('守卫：已关闭。已在设置中关闭。')
})

test.for([
  { tool: 'review_run', part: 'Code review', other: 'gh_pr_list' },
  { tool: 'gh_pr_list', part: 'GitHub tools', other: 'review_run' },
])('beside an original that has $tool, only $part stands down', async ({ tool, part, other }) => {
  const host = await useHost({ patches: [fixtureRow('other-plugin', { tool, delay: 50 })] })
  expect(await linesOf(host)).toContainEqual(
    expect.stringContaining(`${part}: off. Another plugin has the tool ${tool}`),
  )
  expect(await host.run({ tool, args: {} })).toEqual(['theirs'])
  expect(host.ctx.tools.get(other)).toBeDefined()
})

test('/gitkeel names an original guard that is still installed', async () => {
  const host = await useHost({ patches: [fixtureRow('dsh-git-conventions')] })
  expect((await linesOf(host)).at(-1)).toMatch(/^dsh-git-conventions is still installed/)
})

test('invalid saved settings leave the guard on, and /gitkeel names the field until it is corrected', async () => {
  const host = await useHost({ settings: { rules: { commit: 'sometimes' } } })
  expect((await host.run(bash('git push --force')))[0]).toContain('[force-push]')
  expect((await linesOf(host)).at(-1)).toMatch(/saved settings are invalid.*rules\.commit/)

  writeFileSync(join(host.home, 'settings.yaml'), '\uFEFFgitkeel:\r\n\r\n  rules:\r\n    commit: off\r\n')
  await expect.poll(() => linesOf(host), { timeout: 60_000 }).toContain('  off: commit')
  expect(host.ctx.gitkeel.settingsError()).toBeUndefined()
})

test('settings of an unknown version are not applied, and /gitkeel says so', async () => {
  const host = await useHost({ settings: { version: 2, enforce: false } })
  expect(host.ctx.gitkeel.settings().enforce).toBe(true)
  expect((await linesOf(host)).at(-1)).toMatch(/saved settings are invalid.*version/)
})

test('/gitkeel names a misspelt setting', async () => {
  const host = await useHost({ settings: { protectedBranch: ['main'], rules: { forcePush: 'off' } } })
  expect((await linesOf(host)).slice(-2)).toEqual([
    'There is no setting rules.forcePush, so it has no effect.',
    'There is no setting protectedBranch, so it has no effect.',
  ])
})
