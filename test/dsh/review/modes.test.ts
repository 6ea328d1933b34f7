// Review under each agent preset, beside the user's own subagents, and on Windows.
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { around, numbers } from '../../review/support.ts'
import { hostVersion } from '../../support/dsh/versions.ts'
import { startHost, type Host } from '../../support/host.ts'
import { createRepository } from '../../support/repository.ts'
import { useWindowsHost } from '../shell/support.ts'
import { inProgram, reviewers, useHost } from '../support.ts'

function changedRepository(parent) {
  const repo = createRepository({ 'app.js': numbers(20) }, parent)
  repo.write({ 'app.js': around('divide(total, count) // BUG') })
  return repo
}

const review = (more) => ({ tool: 'review_run', args: { mode: 'quick', ...more } })
const check = ({ runId, targetId }, command) => ({ tool: 'review_check', args: { runId, targetId, command } })
const FOUND = { status: 'complete', postable: { length: 1 } }

describe('with presets', () => {
  let host: Host
  beforeAll(async () => void (host = await startHost({ presets: true, scripts: reviewers })))
  afterAll(() => host.close())

  test.for(['minimal', 'ptc'])('%s reviews, with workers that only read, and gathers evidence', async (preset) => {
    const session = await host.openSession(changedRepository().path, preset)
    const use = async (call) => JSON.parse((await session.run(preset === 'ptc' ? inProgram(call) : call))[0])
    const run = await use(review())
    expect(run).toMatchObject(FOUND)
    const offered = host.model.requests.at(-2).tools.map((tool) => tool.function.name)
    expect(offered.sort()).toEqual(['glob', 'grep', 'read', 'structured_output'])
    expect(await use(check(run, 'grep -c BUG app.js'))).toMatchObject({ ok: true, output: '1\n' })
    expect(await use(check(run, 'grep absent app.js'))).toMatchObject({ ok: false, exitCode: 1 })
  })
})

test('with no job tools, a background review gives its result at once', async () => {
  const host = await useHost({ scripts: reviewers, patches: [{ id: 'tool-jobs', disabled: true }] })
  changedRepository(host.dir)
  expect((await host.call(review({ background: true }))).value).toMatchObject(FOUND)
})

// DSH 0.1 has no limit on subagents.
test.runIf(hostVersion === '0.2')('a review waits for a place in a full pool of subagents', async () => {
  const busy = Promise.withResolvers<undefined>()
  const scripts = { ...reviewers, Busy: () => busy.promise }
  const host = await useHost({ scripts, patches: [{ id: 'subagent', config: { maxActiveSubagents: 1 } }] })
  changedRepository(host.dir)
  await host.run({ tool: 'subagent', args: { description: 'Wait', prompt: 'Busy' } })
  const attempts = vi.spyOn(host.ctx.subagents, 'startActivation')
  const run = host.call(review())
  await vi.waitUntil(() => attempts.mock.calls.length > 6, { timeout: 60_000 })
  busy.resolve(undefined)
  expect((await run).value).toMatchObject(FOUND)
})

test('on Windows, evidence comes from Git Bash after one question, and else from PowerShell', async () => {
  const host = await useWindowsHost({ preset: 'workspace-write' })
  Object.assign(host.model.scripts, reviewers)
  changedRepository(host.dir)
  const { value: run } = await host.call(review())
  const outputOf = async (command) => JSON.parse((await host.run(check(run, command)))[0]).output
  expect(await outputOf('git diff --stat')).toMatch(/-Command .*git diff --stat|1 insertion/s)

  const asked = host.answer('allowed-once')
  expect(await outputOf('grep -c BUG app.js')).toBe('1\n')
  expect(asked).toMatchObject([{ reason: expect.stringContaining('danger-full-access') }])

  await host.configure({ gitBash: { enabled: false } })
  expect(await outputOf('git diff --stat')).toMatch(/-Command .*git diff --stat|1 insertion/s)
})
