import { join } from 'node:path'
import { expect, test } from 'vitest'
import { useHost } from './support.ts'

test("the host's approvals reach a person only when one listens and the policy asks", async () => {
  const { ctx, agent, answer, permit } = await useHost()
  expect(ctx.gitkeel.canApprove(agent)).toBe(false)
  answer('allowed-once')
  expect(ctx.gitkeel.canApprove(agent)).toBe(true)
  permit('danger-full-access')
  expect(ctx.gitkeel.canApprove(agent)).toBe(false)
})

test('each session has its own directory and sandbox', async () => {
  const { ctx, agent, dir, repo, openSession } = await useHost()
  const other = await openSession(dir)
  other.permit('read-only')
  expect([agent, other.agent].map(ctx.gitkeel.directory)).toEqual([repo, dir])
  expect([agent, other.agent].map(ctx.gitkeel.sandbox)).toMatchObject([
    { mode: 'workspace-write', workspaceRoot: repo },
    { mode: 'read-only', workspaceRoot: dir },
  ])
})

test('state lies under the DSH home', async () => {
  const { ctx, home } = await useHost()
  expect(ctx.gitkeel.statePath('review')).toBe(join(home, 'plugins/dsh-gitkeel/review'))
})
