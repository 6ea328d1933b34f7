// Whoever names no change asks about the code in front of them, of which a run may have seen only a part.
import { expect, test } from 'vitest'
import { around, benchWithDefect, createBench } from './support.ts'

const QUICK = { mode: 'quick' }

test.for([
  ['git checkout -qb work', 'main'],
  ['git update-ref refs/remotes/origin/main HEAD', 'origin/main'],
])('after `%s` and a commit, a run of the empty work tree does not pass', async ([script, trunk]) => {
  const bench = benchWithDefect('fine()')
  bench.repo.sh(`${script}; git commit -qam work`)
  const { runId } = await bench.run()
  expect((await bench.gate()).reasons).toEqual([expect.stringContaining(`commits since ${trunk} are not reviewed`)])
  expect((await bench.gate({ runId })).ok).toBe(true)

  const ofCommits = await bench.run({ ...QUICK, base: trunk })
  await bench.run()
  expect(await bench.gate()).toMatchObject({ ok: true, runId: ofCommits.runId })
  bench.repo.write({ 'new.js': 'x' })
  expect((await bench.gate()).reasons).toEqual(['The code has changed since it was reviewed.'])
})

test('with no commit beyond the main branch, it does', async () => {
  const bench = createBench()
  bench.repo.git('checkout', '-b', 'work')
  await bench.run()
  expect((await bench.gate()).ok).toBe(true)
})

test('an empty run does not hide an incomplete review of the commits', async () => {
  const bench = benchWithDefect('fine()')
  bench.repo.commit('work')
  bench.twists.find = () => ({ runId: 'guessed' })
  await bench.run({ ...QUICK, base: 'HEAD~' })
  await bench.run()
  expect((await bench.gate()).reasons).toContain('The run is incomplete.')
})

test('a run that left out untracked files passes only for those who ask about that', async () => {
  const bench = benchWithDefect('fine()')
  bench.repo.write({ 'new.js': 'bad() // BUG' })
  await bench.run({ ...QUICK, includeUntracked: false })
  expect((await bench.gate()).reasons).toEqual([expect.stringContaining('edits that the latest run did not see')])
  expect((await bench.gate({ includeUntracked: false })).ok).toBe(true)
})

test('a run of commits says that it cannot see a fix on disk', async () => {
  const bench = benchWithDefect()
  bench.repo.commit('work')
  const target = { ...QUICK, base: 'HEAD~' }
  expect((await bench.run(target)).notes).toEqual([])
  bench.repo.write({ 'app.js': around('fine() // FIX') })
  expect(await bench.run(target)).toMatchObject({
    postable: { length: 1 },
    notes: [expect.stringContaining('commit them')],
  })
})

test('code that is committed in the state folder is reviewed', async () => {
  const bench = createBench(undefined, { stateDir: '.reviews' })
  bench.repo.commit('work', { '.reviews/hook.js': 'bad() // BUG\n' })
  expect((await bench.run({ ...QUICK, base: 'HEAD~' })).postable).toMatchObject([{ file: '.reviews/hook.js' }])
})
