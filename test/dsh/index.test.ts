import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { bash } from '../support/model.ts'
import { presetOf, switchRow, useHost } from './support.ts'

const PRESET = 'danger-full-access-ask'

describe('the preset that asks under full access', () => {
  test("joins the host's three and is not selected", async () => {
    const { ctx, agent } = await useHost()
    expect(ctx.permissionPresets.names).toEqual(['read-only', 'workspace-write', 'danger-full-access', PRESET])
    expect(ctx.permissionPresets.resolve(PRESET)).toMatchObject({ sandbox: 'danger-full-access', approval: 'ask' })
    expect(presetOf({ ctx, agent })).toBe('workspace-write')
  })

  test.for([
    { own: 'careful', names: ['careful', PRESET] },
    { own: PRESET, names: [PRESET] },
  ])("leaves the user's own preset $own as it is", async ({ own, names }) => {
    const preset = { sandbox: 'read-only', approval: 'never' }
    const patches = [{ id: 'permission', config: { presets: { [own]: preset }, defaultPreset: own } }]
    const { permissionPresets } = (await useHost({ patches })).ctx
    expect(permissionPresets.names).toEqual(names)
    expect(permissionPresets.resolve(permissionPresets.defaultPreset)).toEqual(preset)
  })
})

async function traces(host) {
  // DSH 0.2 keeps the first system prompt of a session in its history.
  const [push] = await (await host.openSession()).run(bash('git push --force'))
  const { messages, tools } = host.model.requests.at(-1)
  return {
    denies: push.includes('gitkeel denied'),
    policy: messages[0].content.includes('git worktree'),
    tools: tools.some((tool) => /^(gh|review)_/.test(tool.function.name)),
    preset: host.ctx.permissionPresets.names.includes(PRESET),
    command: (await host.command('/gitkeel')) !== undefined,
    settings: host.ctx.settings.describe().some(({ ns }) => ns === 'gitkeel'),
  }
}

test('unloading leaves nothing behind, and reloading brings everything back', async () => {
  const host = await useHost({ settings: { protectedBranches: ['main'] } })
  const userFiles = () => [readdirSync(host.profile), readFileSync(host.settingsFile, 'utf8')]
  const before = userFiles()
  const loaded = await traces(host)
  expect(Object.values(loaded)).not.toContain(false)

  for (let round = 0; round < 2; round++) {
    await switchRow(host, true)
    expect(Object.values(await traces(host))).not.toContain(true)
    await switchRow(host, false)
    expect(await traces(host)).toEqual(loaded)
  }
  expect(host.ctx.gitkeel.settings().protectedBranches).toEqual(['main'])
  expect(userFiles()).toEqual(before)
})

test.for(['settings', 'permission'])('the guard works in a profile without the row %s', async (id) => {
  const host = await useHost({ patches: [{ id, disabled: true }] })
  expect((await host.run(bash('git push --force')))[0]).toContain('[force-push]')
})
