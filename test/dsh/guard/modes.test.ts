// The agent presets and the terminal tools get the verdicts of the standard shell.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { hostVersion } from '../../support/dsh/versions.ts'
import { startHost, type Host } from '../../support/host.ts'
import { bash } from '../../support/model.ts'
import { createRepository } from '../../support/repository.ts'
import { inProgram, runCode, useHost } from '../support.ts'

function editedRepository(parent) {
  const repo = createRepository({ 'a.txt': 'saved\n', '.gitkeel.json': '{ "protectedBranches": ["dev"] }' }, parent)
  repo.write({ 'a.txt': 'unsaved\n' })
  return repo
}

describe('with presets', () => {
  let host: Host
  beforeAll(async () => void (host = await startHost({ presets: true })))
  afterAll(() => host.close())

  async function open(preset, repo = editedRepository()) {
    const session = await host.openSession(repo.path, preset)
    session.permit('danger-full-access')
    return { repo, session }
  }

  test.for(['standard', 'minimal', 'ptc'])('%s judges by the repository, and passes on a warning', async (preset) => {
    const { repo, session } = await open(preset)
    const send = async (command) => (await session.run(preset === 'ptc' ? inProgram(bash(command)) : bash(command)))[0]
    expect(await send('git checkout a.txt')).toContain('[discard]')
    expect(await send('git push origin --delete dev')).toContain('[protected-branch]')
    repo.write({ '.gitkeel.json': '{ "protectedBranch": [] }' })
    expect(await send('git -c user.name=A -c user.email=a@b.c commit -qam "fix: save"')).toMatch(
      /gitkeel: .*protectedBranch/,
    )
    expect(await send('git reset --hard')).toContain('HEAD is now at')
  })

  test.for(['standard', 'minimal'])("%s applies a project's own rule on any program", async (preset) => {
    const customRules = [{ id: 'no-touch', on: 'touch', decision: 'deny', message: 'No.' }]
    const { repo, session } = await open(preset, createRepository({ '.gitkeel.json': JSON.stringify({ customRules }) }))
    expect((await session.run(bash('touch made')))[0]).toContain('[no-touch]')
    expect(existsSync(join(repo.path, 'made'))).toBe(false)
  })

  test('minimal judges a command where earlier calls have left the shell', async () => {
    const outer = createRepository({ 'b.txt': 'saved\n' })
    const inner = editedRepository(join(outer.path, 'my 项目'))
    const { session } = await open('minimal', outer)
    const reset = bash('git reset --hard')
    const results = await session.run(bash('cd "$(dirname */repo/a.txt)"'), reset, bash('cd -'), reset)
    expect(results[1]).toMatch(/\[discard\].*a\.txt/s)
    expect(results[3]).toContain('HEAD is now at')
    expect(inner.git('status', '--porcelain')).toBe('M a.txt')
  })

  test('minimal asks the shell for its directory only before a command that is more than a read', async () => {
    const { session } = await open('minimal')
    const commands = []
    const stop = host.ctx.tools.guard((exec) => void commands.push(exec.arguments.command))
    await session.run(bash('echo one'), bash('git status'), bash('git stash')).finally(stop)
    expect(commands).toEqual(['echo one', 'git status', expect.stringContaining('$PWD'), 'git stash'])
  })

  test('what a program destroys by itself is reported', async () => {
    const { repo, session } = await open('ptc')
    const file = JSON.stringify(join(repo.path, 'a.txt'))
    const [result] = await session.run(runCode(`(await import('node:fs')).rmSync(${file})`))
    expect(result).toMatch(/removed work that existed nowhere else: a\.txt/)
  })

  test.runIf(hostVersion === '0.2')(
    'a question outlasts its program, and a late yes is not asked for twice',
    async () => {
      const { repo, session } = await open('ptc')
      const program = Promise.withResolvers<AbortSignal>()
      const stop = host.ctx.on('tools/pre-execute', (exec, next) => {
        if (exec.name === 'bash') program.resolve(exec.signal)
        return next()
      })
      const asked = host.answerQuestions(async () => {
        const signal = await program.promise
        await vi.waitUntil(() => signal.aborted, { timeout: 60_000 })
        return { selected: ['Allow once'] }
      })
      const call = inProgram(bash('git worktree add copy'))
      const [, late] = await session
        .run(runCode('return 1'), { ...call, args: { ...call.args, timeoutMs: 4000 } }, call)
        .finally(stop)
      expect(late).toContain('Send that same call again')
      expect([asked.length, existsSync(join(repo.path, 'copy'))]).toEqual([1, true])
    },
  )
})

// DSH 0.1 has no terminal tools.
test.runIf(hostVersion === '0.2')('a terminal is judged where it stands, with what is already typed', async () => {
  const rows = ['terminal', 'terminal-bash', 'tool-terminal'].map((id) => ({ id, name: `@deepseek-ai/dsh-${id}` }))
  const host = await useHost({ patches: [{ insert: rows }] })
  host.permit('danger-full-access')
  const [opened, later] = [editedRepository(), editedRepository()]
  later.write({ 'b.txt': 'new\n' })
  later.git('add', 'b.txt')
  const { value } = await host.call({ tool: 'terminal_open', args: { type: 'shell', cwd: opened.path } })
  const send = (text, more) => ({ tool: 'terminal_send', args: { sessionId: value.sessionId, text, ...more } })
  const results = await host.run(
    send('git reset --hard'),
    send(`cd ${later.path}`),
    send('git reset ', { submit: false }),
    send('--hard'),
  )
  expect(results[0]).toMatch(/\[discard\].*a\.txt/s)
  expect(results[3]).toMatch(/\[discard\].*b\.txt/s)
  expect(readFileSync(join(later.path, 'a.txt'), 'utf8')).toBe('unsaved\n')
})
