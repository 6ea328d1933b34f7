import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bash } from '../support/model.ts'
import { fixtureRow, useHost } from './support.ts'

const linesOf = async (host) => (await host.command('/gitkeel')).text.split('\n')

test('/gitkeel lists the rules by level, and says why a part is off', async () => {
  const host = await useHost({
    settings: {
      strictCommit: false,
      customRules: [{ id: 'no-destroy', on: 'terraform destroy', decision: 'deny', message: 'Only CI does that.' }],
      protectedBranches: ['main'],
      github: { ghPath: '/no/such/gh' },
      gitBash: { enabled: false },
    },
    patches: [{ id: 'gitkeel-review', disabled: true }],
  })
  expect(await linesOf(host)).toEqual([
    'Guard: on. Watching: bash, terminal_send, pwsh.',
    expect.stringMatching(/^ {2}deny: force-push, pr, .*, no-destroy$/),
    expect.stringMatching(/^ {2}ask: worktree, discard, /),
    expect.stringMatching(/^ {2}off: commit\b/),
    '  Protected branches: main.',
    'GitHub tools: off. There is no program "/no/such/gh" on this machine.',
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

test.for([
  { settings: { rules: { commit: 'sometimes' } }, warning: '"rules.commit"' },
  { settings: { version: 2, enforce: false }, warning: '"version" is not 1' },
  { settings: { protectedBranch: ['main'] }, warning: '"protectedBranch" is not a known key' },
  { settings: { tools: ['terminal_send'] }, warning: '"tools" lacks bash' },
])('/gitkeel warns of $settings', async ({ settings, warning }) => {
  const lines = await linesOf(await useHost({ settings }))
  expect([lines[0], lines.at(-1)]).toEqual([expect.stringMatching(/^Guard: on/), expect.stringContaining(warning)])
})

test("/gitkeel names a fault in the project's file", async () => {
  const host = await useHost()
  writeFileSync(join(host.repo, '.gitkeel.json'), '{ "protectedBranch": ["main"] }')
  expect((await linesOf(host)).at(-1)).toMatch(/\.gitkeel\.json.*"protectedBranch"/)
})

test('with an unknown provider, /gitkeel and /review both name it', async () => {
  const host = await useHost({ settings: { review: { subagentProvider: 'spwan' } } })
  expect(await linesOf(host)).toContainEqual(expect.stringMatching(/^Code review: off\. .*"spwan"/))
  expect(await host.command('/review')).toMatchObject({ kind: 'error', text: expect.stringContaining('"spwan"') })
})

test('/gitkeel undo lists and previews a loss, and changes nothing until it is told to', async () => {
  const host = await useHost()
  const notes = join(host.repo, 'my notes.txt')
  const undo = async (options: string) => (await host.command(`/gitkeel undo ${options}`)).text
  writeFileSync(notes, 'only here\n')
  await host.run(bash(`node -e "fs.rmSync('my notes.txt')"`))

  expect(await undo('--list')).toContain('fs.rmSync')
  expect(await undo('--dry-run')).toContain('my notes.txt')
  expect(await undo('')).toMatch(/^Nothing was changed/)
  expect(await undo('--force')).toMatch(/^Usage: /)
  expect(existsSync(notes)).toBe(false)
  await undo('--yes "my notes.txt"')
  expect(readFileSync(notes, 'utf8')).toBe('only here\n')
})
