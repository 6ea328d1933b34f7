// Whoever names no change asks about the code in front of them, of which a run may have seen only a part.
import { expect, test } from 'vitest'
import { withFixesOnDisk } from '../../src/review/index.ts'
import { around, benchWithDefect, createBench, numbers } from './support.ts'

const QUICK = { mode: 'quick' }

const FORKS = [
  'git checkout -qb work',
  'git update-ref refs/remotes/origin/main HEAD',
  'git update-ref refs/remotes/upstream/develop HEAD; git checkout -q --detach',
]

test.for(FORKS)('after `%s`, a small edit does not pass over a faulty commit', async (script) => {
  const bench = benchWithDefect()
  bench.repo.sh(`${script}; git commit -qam work; echo "fine()" > new.js`)
  await bench.run({ ...QUICK, uncommitted: true })
  expect((await bench.gate({ uncommitted: true })).ok).toBe(true)
  expect((await bench.gate()).reasons).toEqual([expect.stringContaining('covers only a part of the commits since')])

  expect((await bench.run(QUICK)).postable).toMatchObject([{ file: 'app.js' }])
  bench.repo.write({ 'app.js': around('fine() // FIX') })
  await bench.run(QUICK)
  expect(await bench.gate()).toMatchObject({ ok: true, reviewed: { files: 2 }, fixed: [{ file: 'app.js' }] })
})

test('the branch starts at the nearest main branch, and a local one hides no unpushed commit', async () => {
  const bench = createBench()
  bench.repo.sh('git update-ref refs/remotes/origin/main HEAD')
  bench.repo.commit('theirs', { 'theirs.js': 'x' })
  bench.repo.sh('git update-ref refs/remotes/upstream/main HEAD')
  bench.repo.commit('unpushed', { 'unpushed.js': 'x' })
  bench.repo.sh('git checkout -qb work')
  expect((await bench.diff()).files).toMatchObject([{ path: 'unpushed.js' }])
})

test('a branch with no commit in common with main is an error, with a way out', async () => {
  const bench = createBench()
  bench.repo.sh('git checkout -q --orphan pages; git commit -qm other')
  await expect(bench.run()).rejects.toThrow('name a base, or review only what is uncommitted')
})

test.for(['git checkout -qb work', 'true'])('after `%s`, a pass outlives staging and a commit', async (script) => {
  const bench = benchWithDefect('fine()')
  bench.repo.sh(`${script}; echo x > new.js`)
  const { runId } = await bench.run(QUICK)
  bench.repo.sh('git add .')
  expect(await bench.gate({ staged: true })).toMatchObject({ ok: true, runId })
  bench.repo.sh('git commit -qm work; touch report.sarif')
  expect(await bench.gate()).toMatchObject({ ok: true, runId })
  expect(await bench.gate({ base: 'HEAD~' })).toMatchObject({ ok: true, runId })
  bench.repo.write({ 'new.js': 'y' })
  expect((await bench.gate()).reasons).toEqual(['The code has changed since it was reviewed.'])
})

test('a review whose base was rewritten and pruned is out of date, and can be done again', async () => {
  const bench = benchWithDefect()
  const { runId } = await bench.run(QUICK)
  bench.repo.sh('git commit -q --amend -m reworded; git reflog expire --expire=now --all; git gc -q --prune=now')
  for (const request of [{}, { runId }])
    expect((await bench.gate(request)).reasons).toContain('The code has changed since it was reviewed.')

  bench.repo.write({ 'app.js': around('fine() // FIX') })
  await bench.run(QUICK)
  expect(await bench.gate()).toMatchObject({ ok: true })
})

test('a file that is put back on disk reads as the base has it', async () => {
  const bench = benchWithDefect()
  bench.repo.sh('git checkout -qb work; git commit -qam work; git show main:app.js > app.js; echo x > new.js')
  await bench.run(QUICK)
  expect(await bench.tasks[0].tree.read('app.js')).toBe(numbers(20))
})

test('a sparse checkout reviews the committed files that it lacks', async () => {
  const bench = createBench()
  bench.repo.sh('git checkout -qb work')
  bench.repo.commit('work', { 'far/a.js': 'bad() // BUG\n' })
  bench.repo.sh('git sparse-checkout set near')
  expect(await bench.run(QUICK)).toMatchObject({ postable: [{ file: 'far/a.js' }], unreviewed: [] })
})

test('a review of some paths passes only for those paths', async () => {
  const bench = benchWithDefect()
  bench.repo.write({ 'src/a.js': 'fine()', 'srcs/b.js': 'bad() // BUG' })
  await bench.run({ ...QUICK, paths: ['./src/'] })
  expect(await bench.gate({ paths: ['src'] })).toMatchObject({ ok: true, reviewed: { paths: ['src'] } })
  expect((await bench.gate()).reasons).toEqual([expect.stringContaining('covers only a part')])
  await expect(bench.run({ paths: ['scr'] })).rejects.toThrow('No changed file is at or under "scr"')
})

test('a partial clone that lacks the files says how to get them', async () => {
  const bench = createBench()
  bench.repo.sh('git config uploadpack.allowFilter true; git checkout -qb work')
  bench.repo.commit('work', { 'app.js': around('fine()') })
  bench.repo.sh('git clone -q --filter=blob:none "file://$PWD" ../partial')
  const partial = { directory: `${bench.repo.path}/../partial` }
  await expect(bench.run({ base: 'origin/main' }, partial)).rejects.toThrow('git diff BASE...HEAD')
  bench.repo.sh('git -C ../partial diff origin/main...HEAD')
  expect((await bench.run({ ...QUICK, base: 'origin/main' }, partial)).status).toBe('complete')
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
  expect((await bench.gate()).reasons).toEqual([expect.stringContaining('covers only a part')])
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

  // An agent that repeats its call is answered with the fix, but the commits themselves still do not pass.
  expect(await bench.run(await withFixesOnDisk(await bench.session(), target))).toMatchObject({ fixed: { length: 1 } })
  expect([(await bench.gate()).ok, (await bench.gate(target)).ok]).toEqual([true, false])
  bench.repo.commit('fix')
  expect((await bench.gate({ base: 'HEAD~2' })).ok).toBe(true)
})

test('code that is committed in the state folder is reviewed', async () => {
  const bench = createBench(undefined, { stateDir: '.reviews' })
  bench.repo.commit('work', { '.reviews/hook.js': 'bad() // BUG\n' })
  expect((await bench.run({ ...QUICK, base: 'HEAD~' })).postable).toMatchObject([{ file: '.reviews/hook.js' }])
})
