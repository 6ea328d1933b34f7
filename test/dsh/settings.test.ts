import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { hostVersion } from '../support/dsh/versions.ts'
import { addProfile, createWorld, runHeadless, settingsText } from '../support/host-world.ts'
import { startHostIn } from '../support/host.ts'
import { bash } from '../support/model.ts'
import { useHost } from './support.ts'

const deleteBranch = (name) => bash(`git push origin --delete ${name}`)
const set = (path, to) => ({ path: path.split('.'), to })
const unset = (path) => ({ path: path.split('.') })
const problemsOf = ({ ctx }) => ctx.gitkeel.problems().map(({ en }) => en)
const edit = ({ settingsFile }, gitkeel) => writeFileSync(settingsFile, settingsText(hostVersion, { gitkeel }))

const VERSION_1 = readFileSync(new URL('fixtures/settings-v1.yaml', import.meta.url), 'utf8')

describe('a fault in the settings', () => {
  test.for([
    { bad: { rules: { pr: 'block' } }, field: '"rules.pr"' },
    { bad: { review: { maxParallel: 1600 } }, field: '"review.maxParallel"' },
    { bad: { strictCommits: false }, field: '"strictCommits"' },
    { bad: { protectedBranches: 'main, dev' }, field: '"protectedBranches"' },
    { bad: { version: 2 }, field: '"version"' },
  ])('$field leaves main protected, and the next result names it once', async ({ bad, field }) => {
    const host = await useHost({ settings: { protectedBranches: ['main'], ...bad } })
    const [first, second, push] = await host.run(bash('echo hi'), bash('echo hi'), deleteBranch('main'))
    expect(first).toMatch(/^gitkeel: .*\nhi\n$/s)
    expect(first).toContain(`${host.settingsFile}: ${field}`)
    expect(second).toBe('hi\n')
    expect(push).toContain('[protected-branch]')
  })

  test('made while the host runs applies at once, and so does its correction', async () => {
    const host = await useHost()
    edit(host, { protectedBranches: ['main'], rules: { discard: 'denied' } })
    expect((await host.run(deleteBranch('main')))[0]).toMatch(/\[protected-branch\].*"rules\.discard"/s)
    edit(host, { rules: { discard: 'deny' } })
    expect([problemsOf(host), host.ctx.gitkeel.settings().rules.discard]).toEqual([[], 'deny'])
  })

  test('that is a slip in the YAML breaks no command, keeps the last values and refuses a save', async () => {
    const host = await useHost({ settings: { protectedBranches: ['main'], commitInstructions: 'Be brief.' } })
    await host.run(bash('true'))
    const broken = readFileSync(host.settingsFile, 'utf8').replace(/\n\s+- main/, ' [main, prod')
    writeFileSync(host.settingsFile, broken)
    expect(await host.run(bash('echo hi'), deleteBranch('prod'), bash('git commit -m oops'))).toEqual([
      expect.stringMatching(/invalid YAML at line \d.*\nhi\n$/s),
      expect.stringContaining('[protected-branch]'),
      expect.stringContaining('Be brief.'),
    ])
    await expect(host.ctx.gitkeel.save([set('unresolved', 'ask')])).rejects.toThrow('invalid YAML')
    expect(readFileSync(host.settingsFile, 'utf8')).toBe(broken)
  })

  test.for(['off', ['main']])('that makes the whole section %j still lets the guard load', async (settings) => {
    const host = await useHost({ settings })
    expect((await host.run(bash('git push -f')))[0]).toMatch(/\[force-push\].*must be an object/s)
  })
})

describe('a save', () => {
  test.for([
    { file: 'none', text: undefined },
    { file: 'a bare section', text: 'gitkeel:\n' },
    { file: 'CRLF and a byte-order mark', text: '\uFEFFgitkeel:\r\n\r\n  rules:\r\n' },
  ])('works on the file: $file', async ({ text }) => {
    const { ctx, settingsFile } = await useHost({ locale: undefined })
    const file = hostVersion === '0.1' ? settingsFile : ctx.gitkeel.statePath('settings.yaml')
    mkdirSync(join(file, '..'), { recursive: true })
    if (text) writeFileSync(file, text)
    await ctx.gitkeel.save([set('rules.pr', 'ask'), unset('review.enabled')])
    expect(ctx.gitkeel.settings().rules.pr).toBe('ask')
    expect(parse(readFileSync(file, 'utf8'))).toEqual({ gitkeel: { version: 1, rules: { pr: 'ask' } } })
  })

  test("replaces a value that was written by hand, and keeps the file's others and its comments", async () => {
    const host = await useHost({ settings: { protectedBranches: ['main'], unresolved: 'ask', typo: 1 } })
    writeFileSync(host.settingsFile, `# Mine\n${readFileSync(host.settingsFile, 'utf8')}`)
    await host.ctx.gitkeel.save([set('protectedBranches', ['dev'])])
    expect((await host.ctx.gitkeel.readSaved()).stored).toEqual({
      version: 1,
      protectedBranches: ['dev'],
      unresolved: 'ask',
      typo: 1,
    })
    expect(readFileSync(host.settingsFile, 'utf8')).toMatch(/^# Mine(?![^]*main)/)
    await host.ctx.gitkeel.save([unset('protectedBranches'), unset('unresolved')])
    expect(host.ctx.gitkeel.settings()).toMatchObject({ protectedBranches: [], unresolved: 'allow' })
  })

  test("merges with the row's configuration", async () => {
    const { ctx } = await useHost({ patches: [{ id: 'gitkeel', config: { rules: { commit: 'off' } } }] })
    await ctx.gitkeel.save([set('rules.pr', 'ask')])
    expect(ctx.gitkeel.settings().rules).toMatchObject({ commit: 'off', pr: 'ask', 'force-push': 'deny' })
    const saving = ctx.gitkeel
      .save([set('rules.commit', 'deny')])
      .then(() => ctx.gitkeel.settings().rules.commit, String)
    expect(await saving).toMatch(hostVersion === '0.1' ? 'deny' : '"rules.commit" is fixed by')
  })
})

describe('with two profiles', () => {
  async function useHome(legacy) {
    const world = await createWorld({ app: 'headless' })
    onTestFinished(world.close)
    if (legacy) writeFileSync(join(world.home, 'settings.yaml'), legacy)
    const web = await addProfile(world, 'web')
    world.model.scripts.Go = ['main', 'dev'].map(deleteBranch)
    const protectedInHeadless = async () => {
      const results = await runHeadless(world, 'Go')
      return ['main', 'dev'].filter((_, index) => results[index].includes('[protected-branch]'))
    }
    async function inWeb(act) {
      const host = await startHostIn(web)
      try {
        return await act(host.ctx)
      } finally {
        await host.ctx.fiber.dispose()
      }
    }
    return { world, web, inWeb, protectedInHeadless }
  }

  test.for([
    {
      by: 'the page',
      save: (ctx, names) => ctx.gitkeel.save([names ? set('protectedBranches', names) : unset('protectedBranches')]),
    },
    {
      by: "the host's service",
      save: (ctx, protectedBranches) => ctx.settings.replace('gitkeel', { protectedBranches }),
    },
  ])('what $by saves or clears in one holds in the other', async ({ save }) => {
    const { inWeb, protectedInHeadless } = await useHome()
    await inWeb((ctx) => save(ctx, ['main']))
    expect(await protectedInHeadless()).toEqual(['main'])
    await inWeb((ctx) => save(ctx, undefined))
    expect(await protectedInHeadless()).toEqual([])
  })

  test('the settings of DSH 0.1 reach both whichever starts first, despite an unknown key, and can be changed', async () => {
    const { inWeb, protectedInHeadless } = await useHome('gitkeel: { protectedBranches: [main], strictCommits: false }')
    expect(await protectedInHeadless()).toEqual(['main'])
    await inWeb(async ({ gitkeel }) => {
      expect(gitkeel.settings().protectedBranches).toEqual(['main'])
      await gitkeel.save([set('protectedBranches', ['dev'])])
    })
    expect(await protectedInHeadless()).toEqual(['dev'])
  })

  test.for([
    'settings.yaml',
    ...(hostVersion === '0.1' ? [] : ['settings.yaml.imported', 'profiles/web/cordis.patch.yml']),
  ])('settings stored as version 1 in %s open whole', async (file) => {
    const { world } = await useHome()
    const { gitkeel: saved } = parse(VERSION_1)
    writeFileSync(join(world.home, file), file.endsWith('.yml') ? settingsText('0.2', { gitkeel: saved }) : VERSION_1)
    const host = await startHostIn(await addProfile(world, 'other'))
    onTestFinished(() => host.ctx.fiber.dispose())
    expect((await host.ctx.gitkeel.readSaved()).stored).toEqual(saved)
    await host.ctx.gitkeel.save([set('enforce', true)])
    expect((await host.ctx.gitkeel.readSaved()).stored).toEqual({ ...saved, enforce: true })
    expect(problemsOf(host)).toEqual([])
  })

  test.runIf(hostVersion === '0.2')("a profile's own value stays its own, and hides only that field", async () => {
    const { world, inWeb, protectedInHeadless } = await useHome()
    edit(world, { protectedBranches: ['dev'] })
    await protectedInHeadless()
    await inWeb(async ({ gitkeel }) => {
      expect(gitkeel.settings().protectedBranches).toEqual([])
      await gitkeel.save([set('protectedBranches', ['main'])])
    })
    expect(await protectedInHeadless()).toEqual(['dev'])
    edit(world, { unresolved: 'ask' })
    expect(await protectedInHeadless()).toEqual(['main'])
  })

  test('a headless run speaks the language that was chosen, and else that of the system', async () => {
    const { world, web } = await useHome()
    world.model.scripts.Go = [bash('git push -f')]
    const inChinese = async (LANG) => (await runHeadless(world, 'Go', { LANG }))[0].includes('拒绝')
    expect([await inChinese('en_US.UTF-8'), await inChinese('zh_CN.UTF-8')]).toEqual([false, true])
    writeFileSync(web.settingsFile, settingsText(hostVersion, { locale: { preference: 'zh' } }))
    expect(await inChinese('en_US.UTF-8')).toBe(true)
  })
})

test("with no language saved, the page's applies, and a change is announced", async () => {
  const { ctx } = await useHost({ locale: undefined, presets: true })
  const seen = [ctx.gitkeel.locale()]
  ctx.on('gitkeel/settings', () => seen.push(ctx.gitkeel.locale()))
  ctx.gitkeel.notePageLocale('zh')
  expect(seen).toEqual(['en', 'zh'])
  if (hostVersion === '0.1') return
  await ctx.settings.update('locale', { preference: 'en' })
  expect(seen).toEqual(['en', 'zh', 'en'])
})
