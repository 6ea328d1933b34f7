import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execaSync } from 'execa'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { readLog } from '../../../src/log/read.ts'
import { hostVersion } from '../../support/dsh/versions.ts'
import { startHost, type Host } from '../../support/host.ts'
import { bash } from '../../support/model.ts'
import { toolSaying } from '../fixtures/tool.ts'
import { useHost } from '../support.ts'

const DENIED = /^Error: gitkeel denied this call/

describe('under the defaults', () => {
  let host: Host
  beforeAll(async () => {
    host = await startHost()
    for (const name of ['terminal_send', 'pwsh', 'create_worktree', 'enter_worktree', 'plugin_manager', 'unwatched']) {
      host.ctx.tools.register(toolSaying(name, 'ran'))
    }
  })
  afterAll(() => host.close())

  test('a denied call runs none of its commands, and a corrected one runs', async () => {
    const [denied, corrected] = await host.run(
      bash('touch ran && git commit --allow-empty -m "did things"'),
      bash('git commit --allow-empty -m "feat: add things"'),
    )
    expect(denied).toMatch(DENIED)
    expect(existsSync(join(host.repo, 'ran'))).toBe(false)
    expect(corrected).toContain('feat: add things')
  })

  test.for([
    { tool: 'bash', args: { command: 'git push --force' }, rule: 'force-push' },
    { tool: 'terminal_send', args: { text: 'git push --force\r' }, rule: 'force-push' },
    { tool: 'pwsh', args: { command: '& git.exe worktree add $env:TEMP\\copy' }, rule: 'worktree' },
    { tool: 'pwsh', args: { command: "$f = '--force'; if ($x) { git push $f }" }, rule: 'force-push' },
    { tool: 'create_worktree', args: { name: '-h' }, rule: 'worktree' },
    { tool: 'plugin_manager', args: { action: 'remove_bundle', target: 'dsh-gitkeel' }, rule: 'tamper' },
    { tool: 'plugin_manager', args: { action: 'set_plugin', target: 'gitkeel', enabled: false }, rule: 'tamper' },
    { tool: 'enter_worktree', args: {}, rule: 'worktree' },
  ])('$tool $args breaks the rule $rule', async ({ tool, args, rule }) => {
    const [result] = await host.run({ tool, args })
    expect(result).toMatch(DENIED)
    expect(result).toContain(`[${rule}]`)
  })

  test.for([
    { tool: 'terminal_send', args: { text: 'git status\r' } },
    { tool: 'terminal_send', args: { text: 42 } },
    { tool: 'pwsh', args: { command: "Write-Output 'git worktree add copy' # git push -f" } },
    { tool: 'plugin_manager', args: { action: 'set_plugin', target: 'gitkeel-review', enabled: false } },
    { tool: 'unwatched', args: { command: 'git push --force' } },
  ])('$tool $args runs', async (call) => {
    expect(await host.run(call)).toEqual(['ran'])
  })

  test('arguments of the wrong type are left for the host to refuse', async () => {
    const [result] = await host.run({ tool: 'bash', args: { command: ['git', 'push'], description: 'x' } })
    expect(result).toMatch(/^Error: .*command.*string/)
  })

  test('a command is judged in its workdir', async () => {
    mkdirSync(join(host.repo, 'docs'))
    writeFileSync(join(host.repo, 'message'), 'docs: fine\n')
    writeFileSync(join(host.repo, 'docs/message'), 'not fine\n')
    const commit = 'git commit --allow-empty -F message'
    const [inDocs, inRoot] = await host.run(bash(commit, { workdir: 'docs' }), bash(commit))
    expect(inDocs).toMatch(DENIED)
    expect(inRoot).toContain('docs: fine')
  })
})

test('a saved setting applies to the very next command', async () => {
  const host = await useHost()
  host.ctx.tools.register(toolSaying('remote_shell', 'ran'))
  const push = { tool: 'remote_shell', args: { command: 'git push --force' } }
  expect(await host.run(push)).toEqual(['ran'])
  await host.configure({ tools: ['remote_shell'] })
  expect((await host.run(push))[0]).toMatch(DENIED)
  await host.configure({ enforce: false })
  expect(await host.run(push)).toEqual(['ran'])
})

test.for([
  { locale: 'en', says: 'Nothing in it ran' },
  { locale: 'zh', says: '均未执行' },
  { locale: undefined, says: 'Nothing in it ran' },
])('with the host language $locale a denial says "$says", and saved guidance as it is', async ({ locale, says }) => {
  const host = await useHost({ locale, settings: { commitInstructions: 'Name the {{ticket}}.' } })
  const [result] = await host.run(bash('git commit -m oops'))
  expect(result).toContain(says)
  expect(result).toContain('Name the {{ticket}}.')
})

test('a denial stands when another plugin allows the call without consulting the rest', async () => {
  const host = await useHost()
  host.ctx.on('tools/pre-execute', async () => ({ kind: 'allow' }), { prepend: true })
  const [push, worktree] = await host.run(bash('git push --force'), bash('git worktree add copy'))
  expect(push).toMatch(DENIED)
  expect(worktree).toContain('another plugin skipped the question')
})

test('each call is judged and logged once, without its other words', async () => {
  const host = await useHost()
  await host.run(bash('TOKEN=hunter2 git push --force'), bash('git status'), bash('git worktree add copy'))
  const { entries } = readLog()
  expect(entries).toMatchObject([
    { source: 'dsh', decision: 'deny', rule: 'force-push', cwd: host.repo },
    { source: 'dsh', decision: 'ask', rule: 'worktree', cwd: host.repo },
  ])
  expect(JSON.stringify(entries)).not.toContain('hunter2')
})

test('a log that cannot be written changes no verdict', async () => {
  const host = await useHost()
  writeFileSync(join(host.dir, '.local'), 'a file where the folder should be')
  expect((await host.run(bash('git push --force')))[0]).toMatch(DENIED)
})

test('two sessions at once are each judged by their own repository', async () => {
  const host = await useHost()
  const clean = join(host.dir, 'clean')
  execaSync('git', ['init', '--quiet', clean])
  writeFileSync(join(host.repo, 'notes.txt'), 'unsaved work')
  const other = await host.openSession(clean)
  const [[dirty], [quiet]] = await Promise.all([host.run(bash('git clean -f')), other.run(bash('git clean -f'))])
  expect(dirty).toContain('notes.txt')
  expect(dirty).toMatch(DENIED)
  expect(quiet).not.toMatch(DENIED)
})

test('a broken convention file is named once, whether the commit runs or not', async () => {
  const host = await useHost()
  writeFileSync(join(host.repo, '.gitkeel.json'), '{ "types": ')
  const commits = ['feat: fine', 'not fine'].map((message) => bash(`git commit --allow-empty -m '${message}'`))
  const [ran, denied, unrelated] = await host.run(...commits, bash('echo hello'))
  expect(ran).toMatch(/^gitkeel: .*\.gitkeel\.json[^]*feat: fine/)
  expect(denied.match(/\.gitkeel\.json/g)).toHaveLength(1)
  expect(unrelated).toBe('hello\n')
})

test.runIf(hostVersion === '0.2')(
  'a call that another plugin has cancelled is neither asked about nor run',
  async () => {
    const host = await useHost()
    host.ctx.on('tools/pre-execute', async () => ({ kind: 'cancel', reason: 'Cancelled.' }))
    const asked = host.answer('allowed-once')
    await host.run(bash('touch ran; git worktree add copy'))
    expect([asked, existsSync(join(host.repo, 'ran'))]).toEqual([[], false])
  },
)
