import { expect, test } from 'vitest'
import { bash } from '../support/model.ts'
import { useHost } from './support.ts'

const POLICY = 'only when the user explicitly asks, never for isolation'

/** Where the model's latest request has the policy. */
function placesOfPolicy({ model }) {
  const { messages, tools } = model.requests.at(-1)
  return [
    ...messages.filter(({ content }) => content?.includes(POLICY)).map(({ role }) => role),
    ...tools.filter((tool) => tool.function.description.includes(POLICY)).map((tool) => tool.function.name),
  ]
}

test('the policy is in the system prompt while the rule is on', async () => {
  const host = await useHost()
  await host.run()
  expect(placesOfPolicy(host)).toEqual(['system'])
  for (const settings of [{ enforce: false }, { enforce: true, rules: { worktree: 'off' } }]) {
    await host.configure(settings)
    await (await host.openSession()).run()
    expect(placesOfPolicy(host)).toEqual([])
  }
})

test("under the minimal preset the policy is in the shell tool's description, and that shell is guarded", async () => {
  const host = await useHost({ presets: true })
  const minimal = await host.openSession(host.repo, 'minimal')
  expect((await minimal.run(bash('git push --force')))[0]).toContain('[force-push]')
  expect(host.model.requests[0].messages[0].content).toBe('You are a helpful software engineer assistant.')
  expect(placesOfPolicy(host)).toEqual(['bash'])

  await host.configure({ rules: { worktree: 'off' } })
  await minimal.run()
  expect(placesOfPolicy(host)).toEqual([])
})
