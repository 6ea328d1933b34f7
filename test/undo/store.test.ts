import { existsSync, readdirSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { describeNothing, describeUndo } from '../../src/undo/describe.ts'
import { enforceRetention } from '../../src/undo/expire.ts'
import { objectsOf } from '../../src/undo/snapshot.ts'
import { SnapshotStore } from '../../src/undo/store.ts'
import { forgetSnapshots } from '../../src/undo/undo.ts'
import { lacksSandbox } from '../support/programs.ts'
import { project } from './support.ts'

const WRITER = join(import.meta.dirname, 'fixtures/writer.ts')
const DAY_MS = 24 * 60 * 60 * 1000

const storeOf = (work) => SnapshotStore.of(work.path, work.storeFolder)

/** Every snapshot can be read, and has all of its objects. */
function expectWhole(store: SnapshotStore) {
  const snapshots = [...store.snapshots()]
  expect(snapshots).toHaveLength(store.names().length)
  expect(snapshots.flatMap(({ state }) => [...objectsOf(state)]).filter((id) => !store.get(id))).toEqual([])
}

/** The writer prints the name of each file that a snapshot has acknowledged. */
function expectSaved(store: SnapshotStore, names: readonly string[]) {
  const snapshots = [...store.snapshots()]
  for (const name of names) {
    const saved = snapshots.flatMap(({ state }) => state.files).findLast(({ path }) => path === name)
    expect(store.get(saved!.work!.id)?.toString()).toContain(name)
  }
}

test('a command that only reads stores nothing', () => {
  const work = project('echo work > n')
  expect(work.snapshot('git status && cat n | wc -l')).toBeUndefined()
  expect(existsSync(work.storeFolder)).toBe(false)
})

test('a snapshot is private, leaves the repository as it was, and runs nothing of it', () => {
  const work =
    project(`echo '* filter=spy' > .gitattributes; echo work >> a.txt; git add a.txt; echo more >> a.txt; touch b.txt
    git commit -qm local --allow-empty -- b.txt; spy="touch $PWD/../ran; cat"
    git config filter.spy.clean "$spy"; git config core.fsmonitor "$spy"; touch b.txt
    for hook in post-index-change reference-transaction; do echo "$spy" > .git/hooks/$hook; chmod +x .git/hooks/$hook; done`)
  const repository = () => work.sh(`find . -printf '%p %s %T@\\n' | sort`)
  const before = repository()
  expect(work.snapshot('make')?.errors).toEqual([])
  expect(repository()).toBe(before)
  expect(existsSync(join(work.path, '../ran'))).toBe(false)
  expect(work.sh('find ../store -perm /077')).toBe('')
  expect(work.sh('ls ../store/*/objects | wc -l')).toBe('4')
})

test('an unchanged repository adds no file to the store', async () => {
  const work = project('echo work > n')
  await setTimeout(50)
  for (const command of ['make a', 'make b', 'make c']) work.snapshot(command)
  expect([...storeOf(work).snapshots()].map(({ cause }) => cause.command)).toEqual(['make c'])
})

test('what is left out is named', () => {
  const work = project(
    'truncate -s 21M big.bin; mkdir node_modules; echo x > node_modules/x; echo work > n; touch $(printf "\\377")',
  )
  work.agent('git clean -fd')
  const text = describeUndo(work.find()!, work.path, 'en')
  for (const note of ['big.bin: over 20 MiB', 'node_modules/x: installed dependencies', 'could not be read'])
    expect(text).toContain(note)
  work.sh('truncate -s 21M big.bin')
  work.undo()
  expect(describeNothing(work, 'en')).toContain('big.bin')
  expect(describeNothing({ ...work, operands: ['typo.txt'] }, 'en')).toContain('for typo.txt.')
})

test('a failure is returned, not thrown', () => {
  const work = project('echo work > n; touch ../store')
  expect(work.snapshot('make')?.errors).toHaveLength(1)
})

test('a damaged copy is never put in place of a file', () => {
  const work = project('echo work >> a.txt; echo other > n')
  work.agent('git reset --hard; rm n')
  const store = storeOf(work)
  const [{ state }] = store.snapshots()
  writeFileSync(store.objectPath(state.files[0].work.id), 'garbage')
  expect(work.undo()?.problems.map(({ en }) => en)).toEqual([
    'Could not bring back a.txt: its copy is damaged or has expired.',
  ])
  expect(work.sh('cat a.txt n')).toBe('alpha one\nother')
})

test.for([
  ['old snapshots expire', 15, 1024 ** 3],
  ['a full store drops its oldest snapshots', 2, 150_000],
] as const)('%s, and what the rest need stays', ([, days, bytes]) => {
  const work = project('echo lasting > kept; head -c 200000 /dev/zero > old')
  const then = new Date(Date.now() - days * DAY_MS)
  const name = work.agent('rm old')!
  const store = storeOf(work)
  renameSync(store.snapshotPath(name), store.snapshotPath(`${then.getTime().toString(36).padStart(9, '0')}old`))
  for (const id of readdirSync(store.objectPath(''))) utimesSync(store.objectPath(id), then, then)
  work.snapshot('make')
  // As if the last sweep had been long ago.
  if (days > 14) rmSync(join(work.storeFolder, 'usage'))
  enforceRetention(work.storeFolder, 0, { days: 14, bytes })
  expect([...store.snapshots()].map(({ cause }) => cause.command)).toEqual(['make'])
  expect(readdirSync(store.objectPath(''))).toHaveLength(1)
  expectWhole(store)
})

test('forgetting removes the copies too', async () => {
  const work = project('echo private > p; echo other > o')
  const id = work.agent('rm p')!
  work.snapshot('make')
  await setTimeout(20)
  expect(forgetSnapshots({ ...work, operands: [id] })).toBe(1)
  expect(work.sh('cat ../store/*/objects/*')).toBe('other')
  expect(forgetSnapshots(work)).toBe(1)
  expect(work.sh('find ../store -mindepth 2 -type f')).toBe('')
})

test('agents that run at once and are killed at random lose nothing that was acknowledged', async () => {
  const work = project()
  const acknowledged: string[] = []
  for (let round = 0; round < 4; round++) {
    const writers = [0, 1, 2].map(async (nth) => {
      const writer = execa(process.execPath, [WRITER, work.storeFolder, `${round}-${nth}`], {
        cwd: work.path,
        reject: false,
      })
      await new Promise((resolve) => writer.stdout.once('data', resolve))
      await setTimeout((37 * round + 53 * nth) % 120)
      writer.kill('SIGKILL')
      acknowledged.push(...(await writer).stdout.split('\n'))
    })
    await Promise.all(writers)
  }
  expectWhole(storeOf(work))
  expectSaved(storeOf(work), acknowledged)
})

test.skipIf(lacksSandbox)('a full disk loses nothing that was acknowledged', async () => {
  const work = project('mkdir ../small')
  const small = join(work.path, '../small')
  const script = `"$0" "$1" "$2/store" disk 40 "$2/filler"; cp -a "$2/store" "$3"`
  const sandbox = ['--dev-bind', '/', '/', '--size', '2000000', '--tmpfs', small]
  const { stdout, stderr } = await execa(
    'bwrap',
    [...sandbox, 'sh', '-c', script, process.execPath, WRITER, small, work.storeFolder],
    { cwd: work.path },
  )
  expect(stderr).toContain('ENOSPC')
  expectWhole(storeOf(work))
  expectSaved(storeOf(work), stdout.split('\n'))
})
