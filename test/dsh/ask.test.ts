// Worktree approval, through each way in which the real host can or cannot reach a person.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createWorld, runHeadless } from '../support/host-world.ts'
import { bash } from '../support/model.ts'
import { useHost } from './support.ts'

const addWorktree = (name = 'copy') => bash(`git worktree add ${name}`)

async function hostWithCommit() {
  const host = await useHost()
  await host.call(bash('git commit --allow-empty -m "chore: start"'))
  return { ...host, made: (name = 'copy') => existsSync(join(host.repo, name)) }
}

describe("through the host's approval", () => {
  test('approval is good for one call, and one question lists all of it', async () => {
    const host = await hostWithCommit()
    const asked = host.answer('allowed-once')
    await host.run(bash('git worktree add one && git worktree add two'), addWorktree('three'))
    expect(['one', 'two', 'three'].map(host.made)).toEqual([true, true, true])
    expect(asked.map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/add one[^]*add two/),
      expect.stringContaining('add three'),
    ])
  })

  test.for([
    { outcome: 'rejected', says: 'The user rejected this' },
    { outcome: 'cancelled', says: 'cancelled before the user answered' },
    { outcome: 'unavailable', says: 'nobody can be asked' },
  ])('$outcome denies, saying "$says"', async ({ outcome, says }) => {
    const host = await hostWithCommit()
    host.answer(outcome)
    expect((await host.run(addWorktree()))[0]).toContain(says)
    expect(host.made()).toBe(false)
  })

  test('stopping the turn while the question is open runs nothing', async () => {
    const host = await hostWithCommit()
    const asked = host.answer(() => {
      host.agent.cancel({ kind: 'user' })
      return new Promise(() => {})
    })
    await host.run(addWorktree())
    expect([asked.length, host.made()]).toEqual([1, false])
  })

  test('the preset danger-full-access-ask asks as usual', async () => {
    const host = await hostWithCommit()
    host.permit('danger-full-access-ask')
    const asked = host.answer('allowed-once')
    await host.run(addWorktree())
    expect([asked.length, host.made()]).toEqual([1, true])
  })
})

describe('under full access, through the question service', () => {
  const dismiss = () => {
    throw Object.assign(new Error('dismissed'), { name: 'UserQuestionError', code: 'ASK_CANCELLED' })
  }

  test.for([
    { user: 'allows', reply: () => ({ selected: ['Allow once'] }), says: 'HEAD is now at', made: true },
    { user: 'rejects', reply: () => ({ selected: ['Reject'] }), says: 'The user rejected this', made: false },
    { user: 'writes', reply: () => ({ selected: [], custom: 'Use a branch' }), says: 'Use a branch', made: false },
    { user: 'skips', reply: () => ({ selected: [] }), says: 'cancelled', made: false },
    { user: 'dismisses', reply: dismiss, says: 'cancelled', made: false },
  ])('the user $user', async ({ reply, says, made }) => {
    const host = await hostWithCommit()
    host.permit('danger-full-access')
    const asked = host.answerQuestions(reply)
    expect((await host.run(addWorktree()))[0]).toContain(says)
    expect(asked).toMatchObject([{ detail: expect.stringContaining('git worktree add copy') }])
    expect(host.made()).toBe(made)
  })

  test('with nobody there, the model is not told that the user rejected', async () => {
    const host = await hostWithCommit()
    host.permit('danger-full-access')
    expect((await host.run(addWorktree()))[0]).toContain('nobody can be asked')
  })
})

test('a subagent is denied and told to report to its parent', async () => {
  const host = await hostWithCommit()
  const asked = host.answer('allowed-once')
  const seen = Promise.withResolvers<string>()
  host.model.scripts.Delegated = ({ results: [result] }) => (result ? void seen.resolve(result) : addWorktree())
  const args = { description: 'Delegate', prompt: 'Delegated work', run_in_background: false }
  await host.run({ tool: 'subagent', args })
  expect(await seen.promise).toContain('a subagent cannot ask for it. Report it to your parent')
  expect([asked.length, host.made()]).toEqual([0, false])
})

test('the headless dsh command denies, and hands the command to the user', async () => {
  const world = await createWorld({ app: 'headless', locale: 'en', scripts: { Go: [addWorktree()] } })
  onTestFinished(world.close)
  const [result] = await runHeadless(world, 'Go')
  expect(result).toMatch(/nobody can be asked in this headless run[^]*give the command to the user/)
})

describe('nobody is asked about a call that will be denied', () => {
  const deny = async () => ({ kind: 'deny', reason: 'Not today.' })

  test.for([
    { by: 'another rule', command: 'git worktree add copy && git push -f', says: '[force-push]', install() {} },
    { by: "another plugin's listener", install: (ctx) => ctx.on('tools/pre-execute', deny) },
    { by: "another plugin's guard", install: (ctx) => ctx.tools.guard(() => 'Not today.') },
    {
      by: 'a rule, though another plugin would ask',
      command: 'git push -f',
      says: '[force-push]',
      install: (ctx) => ctx.on('tools/pre-execute', async () => ({ kind: 'ask' })),
    },
  ])('by $by', async ({ command = 'git worktree add copy', says = 'Not today.', install }) => {
    const host = await useHost()
    install(host.ctx)
    const asked = host.answer('allowed-once')
    expect((await host.run(bash(command)))[0]).toContain(says)
    expect(asked).toEqual([])
  })
})

test("another plugin's question is kept, and joins ours when both ask", async () => {
  const host = await hostWithCommit()
  host.ctx.on('tools/pre-execute', async () => ({ kind: 'ask', reason: 'Are you sure?' }))
  const asked = host.answer('allowed-once')
  await host.run(bash('true'), addWorktree())
  expect(asked.map(({ reason }) => reason)).toEqual([
    'Are you sure?',
    expect.stringMatching(/worktree add copy[^]*Are you sure\?/),
  ])
})
