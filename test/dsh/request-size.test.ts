import { expect, test } from 'vitest'
import { useHost } from './support.ts'

test('the twenty tools add at most 3,000 characters to a request, and 3,150 with the worktree policy', async () => {
  const host = await useHost()
  async function request() {
    await (await host.openSession()).run()
    const { messages, tools } = host.model.requests.at(-1)
    return { tools: tools.length, characters: messages[0].content.length + JSON.stringify(tools).length }
  }
  const whole = await request()
  await host.configure({ review: { enabled: false }, github: { enabled: false } })
  const withoutTools = await request()
  await host.configure({ enforce: false })
  const bare = await request()

  expect(whole.tools - withoutTools.tools).toBe(20)
  expect(whole.characters - withoutTools.characters).toBeLessThanOrEqual(3000)
  expect(whole.characters - bare.characters).toBeLessThanOrEqual(3150)
})
