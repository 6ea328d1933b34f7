// The examples in docs/settings.md and docs/migrating.md, on the real host.
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { defaultsOf } from '../../src/config/schema.ts'
import { settingsTable } from '../../src/config/table.ts'
import { codeBlocks, readPage } from '../support/manual.ts'
import { presetOf, useHost } from './support.ts'

const page = readPage('docs/settings.md')
const examples = codeBlocks(page + readPage('docs/migrating.md'), 'yaml').map((text) => parse(text))

test('the reference lists every setting with its default', () => {
  const rows = [...page.matchAll(/^\| `(\w+)` \| (?:`(.+?)` )?\|/gm)]
  const listed = rows.map(([, name, initial]) => [name, initial ? parse(initial) : expect.any(Object)])
  expect(defaultsOf(settingsTable)).toEqual(Object.fromEntries(listed))
})

test.for(examples.filter((example) => example.gitkeel))('the saved settings $gitkeel apply', async ({ gitkeel }) => {
  const host = await useHost({ settings: gitkeel })
  expect(host.ctx.gitkeel.settings()).toMatchObject(gitkeel)
  expect((await host.command('/gitkeel')).text).not.toContain('is not a known key')
})

describe('the patch for the row', () => {
  const patchFor = (row: string) => examples.find((example) => example[0]?.id === row)

  test('gitkeel applies', async () => {
    const { ctx } = await useHost({ patches: patchFor('gitkeel') })
    expect(ctx.gitkeel.settings().unresolved).toBe('ask')
  })

  test('permission makes the preset the default', async () => {
    const { ctx, agent } = await useHost({ patches: patchFor('permission') })
    expect(presetOf({ ctx, agent })).toBe('danger-full-access-ask')
  })
})

test.skipIf(process.platform === 'win32')('/gitkeel prints what the page shows', async () => {
  const host = await useHost({ settings: { protectedBranches: ['main'], github: { ghPath: '/opt/gh' } } })
  const shown = codeBlocks(page, 'text')[0].trimEnd().split('\n')
  expect((await host.command('/gitkeel')).text.split('\n')).toEqual(
    shown.map((line) => (line.endsWith('…') ? expect.stringContaining(line.slice(0, -1)) : line)),
  )
})
