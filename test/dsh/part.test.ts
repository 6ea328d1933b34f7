import { expect, onTestFinished, test } from 'vitest'
import { createWorld, runHeadless } from '../support/host-world.ts'
import { fixtureRow, useHost } from './support.ts'

const withPart = (config?: object, ...more: object[]) => ({
  patches: [{ id: 'gitkeel-github', disabled: true }, fixtureRow('sample-part', config), ...more],
})
const toolsOf = ({ ctx }) => ['first', 'second'].filter((name) => ctx.tools.get(name))
const statusOf = ({ ctx, agent }) => ctx.gitkeel.statuses.get('github')(agent)

test('a part follows its switch with no restart', async () => {
  const host = await useHost(withPart())
  expect(await host.run({ tool: 'first', args: {} })).toEqual(['ours'])
  await host.configure({ github: { enabled: false } })
  expect(toolsOf(host)).toEqual([])
  await host.configure({ github: { enabled: true } })
  expect(toolsOf(host)).toEqual(['first', 'second'])
})

test('a part that was saved as off never starts', async () => {
  expect(toolsOf(await useHost({ ...withPart(), settings: { github: { enabled: false } } }))).toEqual([])
})

test.for([0, 300])('a part stands down for a plugin that takes one of its names after %i ms', async (delay) => {
  const host = await useHost(withPart({}, fixtureRow('other-plugin', { tool: 'second', delay })))
  expect(toolsOf(host)).toEqual(['second'])
  expect(await host.run({ tool: 'second', args: {} })).toEqual(['theirs'])
  expect(statusOf(host)).toMatchObject({ on: false, note: { en: expect.stringContaining('has the tool second') } })
})

test.for([
  { config: { needs: ['teleport'] }, note: 'This profile lacks: teleport.' },
  { config: { fault: 'no luck' }, note: 'It failed to start: no luck' },
])('the host boots, and the part says "$note"', async ({ config, note }) => {
  const host = await useHost(withPart(config))
  expect(toolsOf(host)).toEqual([])
  expect(statusOf(host)).toMatchObject({ on: false, note: { en: note } })
})

test('the host boots with the main row disabled', async () => {
  expect(toolsOf(await useHost(withPart({}, { id: 'gitkeel', disabled: true })))).toEqual([])
})

test('the parts are mounted by the first request of a headless run', async () => {
  const world = await createWorld({ app: 'headless' })
  onTestFinished(world.close)
  await runHeadless(world, 'Go')
  const tools = world.model.requests[0].tools.map((tool) => tool.function.name)
  expect(tools).toEqual(expect.arrayContaining(['gh_pr_list', 'review_run']))
})
