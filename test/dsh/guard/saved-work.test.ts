// Work that changes while a question stands, and work that no rule can see being destroyed.
import { readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { findExecutable } from '../../../src/repo/executable.ts'
import { applyUndo, findUndo, latestStates } from '../../../src/undo/undo.ts'
import { startHost, type Host } from '../../support/host.ts'
import { bash } from '../../support/model.ts'
import { createRepository, temporaryDirectory } from '../../support/repository.ts'

let host: Host
beforeAll(async () => void (host = await startHost()))
afterAll(() => host.close())

async function open(files = {}) {
  const repo = createRepository({ 'a.txt': 'saved\n', 'b.txt': 'saved\n', ...files })
  repo.write({ 'a.txt': 'unsaved\n' })
  const read = (name) => readFileSync(join(repo.path, name), 'utf8')
  return { repo, read, session: await host.openSession(repo.path) }
}

const UNSEEN_LOSS = bash(`node -e "fs.rmSync('a.txt')"`)

test('an edit made while the question stands brings a second question', async () => {
  const { repo, read, session } = await open()
  const asked = host.answer(async () => {
    repo.write({ 'b.txt': 'written meanwhile\n' })
    return asked.length === 1 ? 'allowed-once' : 'rejected'
  })
  expect((await session.run(bash('git reset --hard')))[0]).toMatch(/^Error: .*user rejected this call: \[discard\] git/)
  expect(asked.map(({ reason }) => reason)).toEqual([
    expect.not.stringMatching(/b\.txt|Use instead/),
    expect.stringMatching(/more is at stake.*b\.txt/s),
  ])
  expect(read('b.txt')).toBe('written meanwhile\n')
})

test("an edit made during the host's own question is judged too", async () => {
  const { repo, read, session } = await open()
  repo.git('checkout', 'a.txt')
  const asked = host.answer(async () => {
    repo.write({ 'b.txt': 'written meanwhile\n' })
    return asked.length === 1 ? 'allowed-once' : 'rejected'
  })
  await session.run(bash('git reset --hard', { sandbox_permissions: 'danger-full-access', justification: 'Reset' }))
  expect([asked.length, read('b.txt')]).toEqual([2, 'written meanwhile\n'])
})

test('a call that also leaves the sandbox is asked about once, and an approved loss is no news', async () => {
  const { repo, read, session } = await open()
  const asked = host.answer('allowed-once')
  const leave = { sandbox_permissions: 'danger-full-access', justification: 'It is far away' }
  expect((await session.run(bash('git reset --hard', leave)))[0]).toMatch(/^HEAD is now at/)
  expect(asked).toMatchObject([{ reason: expect.stringMatching(/a\.txt.*danger-full-access: It is far away/s) }])
  expect(read('a.txt')).toBe('saved\n')
  expect(findUndo({ cwd: repo.path })[0].files).toMatchObject([{ path: 'a.txt' }])
})

test('under full access the question shows the whole call', async () => {
  const { session } = await open()
  session.permit('danger-full-access')
  const asked = host.answerQuestions(() => ({ selected: ['Reject'] }))
  await session.run(bash('touch first; git reset --hard'))
  expect(asked[0].detail).toContain('touch first; git reset --hard')
})

test('what an unknown program destroys is named to the agent, and can be brought back', async () => {
  const { repo, read, session } = await open()
  const results = await session.run(bash('echo more >> a.txt'), UNSEEN_LOSS)
  expect(results).toEqual([
    expect.not.stringContaining('gitkeel'),
    expect.stringMatching(/^gitkeel: .*nowhere else: a\.txt.*\/gitkeel undo/),
  ])
  const request = { cwd: repo.path }
  applyUndo(request, findUndo(request))
  expect(read('a.txt')).toBe('unsaved\nmore\n')
})

test('work that is committed or moved is not reported as lost', async () => {
  const { session } = await open()
  const results = await session.run(bash('mv a.txt c.txt'), bash('git add -A && git commit -qm "fix: move"'))
  expect(results.join()).not.toContain('gitkeel')
})

test('no snapshot is taken for a read, a denied call, or with the switch off', async () => {
  const { repo, session } = await open()
  await session.run(bash('git status && cat a.txt'), bash('git push -f'))
  await host.configure({ snapshots: false })
  await session.run(UNSEEN_LOSS).finally(() => host.configure({ snapshots: true }))
  expect(latestStates({ cwd: repo.path })).toEqual([])
})

test.skipIf(process.platform === 'win32')("another session's command runs while a check waits for git", async () => {
  const [slow, other] = [await open(), await open()]
  const bin = temporaryDirectory()
  const script = `touch '${bin}/started'; while [ ! -e '${bin}/go' ]; do sleep 0.05; done`
  writeFileSync(join(bin, 'git'), `#!/bin/sh\n${script}\nexec '${findExecutable('git', process.env)}' "$@"\n`, {
    mode: 0o755,
  })
  vi.stubEnv('PATH', bin + delimiter + process.env.PATH)
  onTestFinished(() => void vi.unstubAllEnvs())
  const asked = host.answer('rejected')

  const waiting = slow.session.run(bash('git reset --hard'))
  await vi.waitFor(() => readFileSync(join(bin, 'started')), { timeout: 60_000 })
  expect([await other.session.run(bash('echo free')), asked]).toEqual([['free\n'], []])
  writeFileSync(join(bin, 'go'), '')
  expect((await waiting)[0]).toContain('[discard]')
})

test.for([
  { tool: 'write', args: { content: '{}' }, asks: true },
  { tool: 'edit', args: { old_string: '"main", ', new_string: '' }, asks: true },
  { tool: 'edit', args: { old_string: '"dev"', new_string: '"dev", "next"' }, asks: false },
])('$tool $args on .gitkeel.json asks: $asks', async ({ tool, args, asks }) => {
  const text = '{ "protectedBranches": ["main", "dev"] }'
  const { read, session } = await open({ '.gitkeel.json': text })
  const asked = host.answer('rejected')
  const file = { file_path: '.gitkeel.json' }
  await session.run({ tool: 'read', args: file }, { tool, args: { ...file, ...args } })
  expect(asked).toMatchObject(asks ? [{ reason: expect.stringContaining('rules: protectedBranches') }] : [])
  expect(read('.gitkeel.json') === text).toBe(asks)
})
