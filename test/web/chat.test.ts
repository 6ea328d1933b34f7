// What a person reads and answers in the chat.
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execaSync } from 'execa'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { findExecutable } from '../../src/repo/executable.ts'
import { quote } from '../../src/syntax/quote.ts'
import { ballot, quoteOf, replyTo, taskOf } from '../review/reviewer.ts'
import { hostVersions } from '../support/dsh/versions.ts'
import { FakeGitHub } from '../support/github/fake.ts'
import { WEB } from '../support/github/state.ts'
import { editByHand, eventually, shareApp } from './support.ts'

const gh = findExecutable('gh', process.env)

describe.for(hostVersions)('on DSH %s', (host) => {
  const app = shareApp({ host })
  const git = (...args: string[]) => execaSync('git', args, { cwd: app.world.repo })
  const write = (name: string, text: string) => writeFileSync(join(app.world.repo, name), text)
  const read = (name: string) => readFileSync(join(app.world.repo, name), 'utf8')
  let twists
  let round = 0

  beforeEach(() => {
    // The ledger would carry one test's findings into the next.
    rmSync(join(app.world.home, 'plugins/dsh-gitkeel/review'), { recursive: true, force: true, maxRetries: 3 })
    write('app.js', `start(${++round})\n`)
    write('notes.txt', 'committed\n')
    git('add', '--all')
    git('commit', '--message', 'feat: start')
    write('app.js', `start(${round})\ndivide(total, ${round}) // BUG\n`)
    twists = {}
    app.world.model.scripts['# Review task'] = async ({ prompt }) => ({
      tool: 'structured_output',
      args: await replyTo(taskOf(prompt), twists),
    })
  })

  /** Holds the workers before their vote. */
  function holdVote() {
    const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()]
    twists.verify = () => (reached.resolve(), released.promise)
    return { reached: reached.promise, release: released.resolve }
  }

  test('/gitkeel shows in a new session, names a bad setting, and says why a part cannot work', async () => {
    editByHand(app.world, 'rules: { pr: block }\ngithub: { ghPath: /no/such/gh }')
    const tab = await app.openTab()
    const card = await tab.command('/gitkeel')
    await eventually(() => card.innerText()).toMatch(/Guard: on.*GitHub tools: off.*\/no\/such\/gh.*"rules\.pr"/s)
  })

  test('/review shows progress, outlasts a reload, puts its verdict first, and tells the agent', async () => {
    const vote = holdVote()
    const tab = await app.openNewSession()
    const card = await tab.command('/review quick')
    await vote.reached
    await tab.page.reload()
    await eventually(() => card.getByRole('status').innerText()).toMatch(/\d/)
    vote.release()

    await eventually(() => card.innerText()).toMatch(/^Review gate: blocked\..*app\.js:2.*It goes wrong/s)
    expect(await card.getAttribute('data-tone')).toBe('bad')
    await tab.chat()
    expect(JSON.stringify(app.world.model.requests.at(-1).messages)).toContain('It goes wrong.')
  })

  test('a running /review leaves the composer free, and can be stopped', async () => {
    const vote = holdVote()
    const tab = await app.openNewSession()
    const card = await tab.command('/review quick')
    await vote.reached
    expect(await tab.run('echo hi')).toContain('hi')
    await card.getByRole('button', { name: 'Stop' }).click()
    await eventually(() => tab.cards.last().innerText()).toMatch(/^Review gate: blocked\..*resume/is)
  })

  test("/review gives a failing model's own reason", async () => {
    app.world.model.scripts['# Review task'] = () => ({ status: 402, error: 'Insufficient Balance' })
    const card = await (await app.openNewSession()).command('/review quick')
    await eventually(() => card.innerText()).toMatch(/^Review gate: blocked\..*Insufficient Balance/s)
  })

  test('/review shows a defect that was there before, and passes', async () => {
    write('app.js', `start(${round}) // BUG\n`)
    const before = { file: 'app.js', line: 1, side: 'before', anchor: `start(${round})` }
    twists.verify = (_reply, { claims: [claim] }) => ({
      votes: [ballot(claim, 'pre-existing', [quoteOf(claim), before])],
    })
    const card = await (await app.openNewSession()).command('/review quick')
    await eventually(() => card.innerText()).toMatch(/^Review gate: passed\..*Pre-existing.*app\.js:1/s)
    expect(await card.getAttribute('data-tone')).toBe('good')
  })

  test("a denial and the agent's own review can be read without a click", async () => {
    const tab = await app.openNewSession()
    await tab.run('git push --force origin main')
    await tab.chat({ tool: 'review_run', args: { mode: 'quick' } }, { tool: 'review_gate', args: {} })
    expect(await tab.cards.filter({ visible: true }).allInnerTexts()).toEqual([
      expect.stringMatching(/^Gitkeel stopped this call.*force-push.*git push --force origin main.*erase commits/s),
      expect.stringMatching(/^The review found \d+ defect.*app\.js:2/s),
      expect.stringMatching(/^Review gate: blocked\./),
    ])
  })

  test('with no language saved, denials and the menu of commands follow the page', async () => {
    const chinese = await app.openNewSession({ locale: 'zh-CN' })
    expect(await chinese.run('git push --force')).toContain('均未执行')
    expect(await chinese.cards.last().innerText()).toContain('拦下了这次调用')
    await chinese.page.close()

    const english = await app.openNewSession()
    expect(await english.run('git push --force')).toContain('Nothing in it ran')
    await english.composer.fill('/rev')
    await english.page.getByText('Review the present change independently').waitFor()
  })

  test('a yes is judged again, and /gitkeel undo brings back what it took', async () => {
    const tab = await app.openNewSession()
    const result = tab.run('git reset --hard')
    expect(await tab.page.getByText('[discard]').innerText()).toMatch(/\n- \[discard\].*app\.js/s)
    write('notes.txt', 'typed while the question stood\n')
    await tab.press('Allow once')
    expect(await tab.page.getByText('more is at stake').innerText()).toContain('notes.txt')
    await tab.press('Allow once')
    await result
    expect(read('notes.txt')).toBe('committed\n')

    const card = await tab.command('/gitkeel undo')
    await tab.choose('Allow once')
    await eventually(() => card.innerText()).toMatch(/^Done\..*notes\.txt/s)
    expect(read('notes.txt')).toBe('typed while the question stood\n')
  })

  test('under Full access a question shows the whole call, and a no is not called a denial', async () => {
    const tab = await app.openNewSession()
    await tab.grantFullAccess()
    const result = tab.run('echo before && git reset --hard')
    const question = await tab.page.getByText('[discard]').innerText()
    expect(question).toContain('echo before && git reset --hard')
    expect(question).not.toContain('Use instead')
    expect(await tab.page.locator('[data-question-scroll]').innerText()).not.toMatch(/\p{Script=Han}/u)
    await tab.choose('Reject')
    await result
    expect(await tab.cards.last().innerText()).toMatch(/^You rejected this call.*discard.*git reset --hard/s)
  })

  test.skipIf(!gh)('a long body leaves the answers in view, and the new issue is a link', async () => {
    const fake = await FakeGitHub.start()
    onTestFinished(() => fake.close())
    fake.connect(app.world.repo)
    // DSH 0.2 changes the proxy variables, by which gh finds the fake.
    const [wrapper, variables] = [join(app.world.dir, 'gh'), Object.entries(fake.env).map((pair) => pair.join('='))]
    const command = ['env', ...variables, gh].map(quote).join(' ')
    writeFileSync(wrapper, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 })
    editByHand(app.world, `github: { ghPath: ${wrapper} }`)

    const tab = await app.openNewSession()
    await tab.grantFullAccess()
    const done = tab.chat({ tool: 'gh_issue_create', args: { title: 'It breaks', body: 'A step.\n'.repeat(200) } })
    const allow = await tab.page.getByRole('radio', { name: 'Allow once' }).boundingBox()
    const submit = await tab.page.getByRole('button', { name: 'Submit' }).boundingBox()
    expect(allow.y + allow.height).toBeLessThan(submit.y)
    await tab.choose('Allow once')
    await done
    expect(await tab.cards.getByRole('link').getAttribute('href')).toMatch(`${WEB}/issues/`)
  })

  test('after the host was killed, a /review no longer claims to run', async () => {
    const tab = await app.openNewSession()
    await tab.chat()
    const vote = holdVote()
    const card = await tab.command('/review quick')
    await vote.reached
    await card.getByRole('button', { name: 'Stop' }).waitFor()
    await tab.page.goto(await app.restart(undefined, 'SIGKILL'))
    await tab.cards.getByText('/review resumes it').waitFor()
  })
})
