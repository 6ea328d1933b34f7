import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { captureSnapshot } from '../../src/repo/snapshot/capture.ts'
import { locateCheckout } from '../../src/repo/snapshot/checkout.ts'
import { hunksBetween, linesOf, mapLine } from '../../src/repo/snapshot/hunks.ts'
import { rangeOf } from '../../src/repo/snapshot/range.ts'
import { createRepository, temporaryDirectory } from '../support/repository.ts'

async function capture(directory, target = {}) {
  const checkout = await locateCheckout(directory)
  return captureSnapshot(checkout, await rangeOf(checkout, target))
}

function describeFile({ path, oldPath, status, before, after, hunks }) {
  const edits = hunks.flatMap((hunk) => [
    ...linesOf(before?.text ?? '')
      .slice(hunk.before.start, hunk.before.end)
      .map((line) => `-${line}`),
    ...linesOf(after?.text ?? '')
      .slice(hunk.after.start, hunk.after.end)
      .map((line) => `+${line}`),
  ])
  return [status, oldPath !== path && oldPath, path, (after ?? before).opacity, ...edits].filter(Boolean).join(' ')
}

const changes = async (directory, target) => (await capture(directory, target)).files.map(describeFile)

const FILES = { a: 'one\ntwo\nthree\n', '.gitignore': 'ignored\n' }
const SUBMODULE =
  'git init -q ../sub; git -C ../sub commit -qm s --allow-empty; git -c protocol.file.allow=always submodule -q add ../sub sub; git commit -qm sub'

test.for([
  ['true', {}, []],
  ['touch -d 2001-01-01 a', {}, []],
  ['echo x > ignored', {}, []],
  ['echo four >> a', {}, ['modified a +four']],
  ['sed -i 2d a', {}, ['modified a -two']],
  ['printf "one\\ntwo\\nthree" > a', {}, ['modified a -three +three']],
  ['rm a', {}, ['deleted a -one -two -three']],
  ['echo x > b', {}, ['added b +x']],
  [': > b', {}, []],
  ['echo x > b; git add -N b', {}, ['added b +x']],
  ['echo x > b', { includeUntracked: false }, []],
  ['mv a b', {}, ['renamed a b']],
  ['git mv a b; echo four >> b', {}, ['renamed a b +four']],
  ['git rm -q --cached a', {}, []],
  ['git rm -q --cached a; echo four >> a', {}, ['modified a +four']],
  ['chmod +x a', {}, ['modified a']],
  ['rm a; mkdir a; echo x > a/b', {}, ['deleted a -one -two -three', 'added a/b +x']],
  ['ln -s ../outside link; echo secret > ../outside', {}, ['added link +../outside']],
  ['ln -sf elsewhere a', {}, ['modified a -one -two -three +elsewhere']],
  ["echo x > $'\\xff'", {}, ['added \uFFFD unreadable']],
  ['printf "\\0" > a', {}, ['modified a binary']],
  ['head -c 17000000 /dev/zero > big', {}, ['added big too-large']],
  ['head -c 17000000 /dev/zero > big; git add big', { staged: true }, ['added big too-large']],
  ['printf "x\\r@@ -9 +9 @@\\ndiff --git a/a b/a\\n" >> a', {}, ['modified a +x\r@@ -9 +9 @@ +diff --git a/a b/a']],
  ['git config core.autocrlf true; printf "one\\r\\n2\\r\\nthree\\r\\n" > a', {}, ['modified a -two +2']],
  [
    'git config diff.noprefix true; git config color.ui always; git config diff.context 9; echo four >> a',
    {},
    ['modified a +four'],
  ],
  ['echo staged >> a; git add a; echo unstaged >> a', { staged: true }, ['modified a +staged']],
  ['echo staged >> a; git add a; echo unstaged >> a', {}, ['modified a +staged +unstaged']],
  ['git checkout -q --detach; echo four >> a', {}, ['modified a +four']],
  [
    'git checkout -qb f; echo f >> a; git commit -qam f; git checkout -q main; echo m > m; git add m; git commit -qm m; git checkout -q f; echo dirty >> a',
    { base: 'main' },
    ['modified a +f'],
  ],
  ['git init -q inner; echo x > inner/x', {}, ['added inner submodule']],
  [`${SUBMODULE}; echo x > sub/dirty`, {}, []],
  [`${SUBMODULE}; git -C sub commit -qm next --allow-empty`, {}, ['modified sub submodule']],
  [
    `${SUBMODULE}; git config submodule.sub.ignore all; git -C sub commit -qm next --allow-empty; git commit -qam up`,
    { base: 'HEAD~' },
    ['modified sub submodule'],
  ],
])('%s, as %j', async ([script, target, expected]) => {
  const repo = createRepository(FILES)
  repo.sh(script)
  expect(await changes(repo.path, target)).toEqual(expected)
})

test('names with spaces, quotes, line breaks, globs and Chinese keep their own hunks', async () => {
  const names = [
    'a b',
    'q"uote',
    'back\\slash',
    'new\nline',
    'tab\there',
    '中文.txt',
    '-dash',
    ':(glob)*',
    'x b/x',
  ].sort()
  const repo = createRepository(Object.fromEntries(names.map((name, index) => [name, `old ${index}\n`])))
  repo.write(Object.fromEntries(names.map((name, index) => [name, `new ${index}\n`])))
  const expected = names.map((name, index) => `modified ${name} -old ${index} +new ${index}`)
  expect(await changes(repo.path)).toEqual(expected)
  repo.commit('edit')
  expect(await changes(repo.path, { base: 'HEAD~' })).toEqual(expected)
})

test.for([
  [
    'a clean filter',
    'echo "a filter=hide" > .git/info/attributes; git config filter.hide.clean "touch ../ran; git show HEAD:a"; git config filter.hide.required true',
  ],
  ['a -diff attribute', 'echo "a -diff" > .git/info/attributes'],
  [
    'a textconv driver',
    'echo "a diff=hide" > .git/info/attributes; git config diff.hide.textconv "touch ../ran; true"',
  ],
  ['a file system monitor', 'git config core.fsmonitor "touch ../ran; true"'],
])('%s neither runs nor hides a change', async ([, script]) => {
  const repo = createRepository(FILES)
  repo.sh(`${script}; sed -i s/two/TWO/ a`)
  expect(await changes(repo.path)).toEqual(['modified a -two +TWO'])
  expect(existsSync(join(repo.path, '../ran'))).toBe(false)
})

test('a diff of megabytes arrives whole', async () => {
  const repo = createRepository(FILES)
  repo.commit('grow', { a: 'a line of text\n'.repeat(200_000) })
  const [{ hunks, after }] = (await capture(repo.path, { base: 'HEAD~' })).files
  expect([hunks.at(-1).after.end, after.text.length]).toEqual([200_000, 3_000_000])
})

test.for([{}, { staged: true }])('before the first commit, %j is all additions', async (target) => {
  const repo = createRepository()
  repo.sh('echo x > a; git add a')
  expect(await capture(repo.path, target)).toMatchObject({ head: null, base: null })
  expect(await changes(repo.path, target)).toEqual(['added a +x'])
})

test('a SHA-256 repository works alike', async () => {
  const repo = createRepository()
  repo.sh('rm -rf .git; git init -q --object-format=sha256; echo x > a; git add a')
  expect(await changes(repo.path)).toEqual(['added a +x'])
})

test.for([
  [{ base: 'main', staged: true }, /not both/],
  [{ base: '--output=x' }, /starts with "-"/],
  [{ base: 'nope' }, /"nope" names no commit/],
  [{ base: 'lone' }, /no commit in common/],
])('%j is refused', async ([target, message]) => {
  const repo = createRepository(FILES)
  repo.sh('git branch lone $(git commit-tree -m lone HEAD^{tree})')
  await expect(capture(repo.path, target)).rejects.toThrow(message)
})

test('a conflict in the index, a folder outside git and a missing git are named', async () => {
  const repo = createRepository(FILES)
  repo.sh(
    'git checkout -qb f; echo f > a; git commit -qam f; git checkout -q main; echo m > a; git commit -qam m; git merge f || true',
  )
  await expect(capture(repo.path, { staged: true })).rejects.toThrow('a has an unresolved conflict')
  await expect(capture(temporaryDirectory())).rejects.toThrow('is not in a git work tree')
  vi.stubEnv('PATH', temporaryDirectory())
  await expect(capture(repo.path)).rejects.toThrow('git is not on PATH').finally(vi.unstubAllEnvs)
})

test('the id follows the change, not the place, and capturing writes nothing', async () => {
  const repo = createRepository(FILES)
  repo.sh('echo four >> a; mkdir deep; touch .gitignore; cp -r . ../copy')
  const index = readFileSync(join(repo.path, '.git/index'))
  const { id } = await capture(repo.path)
  expect((await capture(join(repo.path, '../copy/deep'))).id).toBe(id)
  expect(readFileSync(join(repo.path, '.git/index'))).toEqual(index)
  repo.sh('echo five >> a')
  expect((await capture(repo.path)).id).not.toBe(id)
})

test('one changed file and 300 take the same git processes', async () => {
  const processesFor = async (count) => {
    const filesOf = (text) =>
      Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, text + index]))
    const repo = createRepository(filesOf('old'))
    repo.write({ ...filesOf('new'), untracked: 'x' })
    const trace = join(repo.path, '../trace')
    vi.stubEnv('GIT_TRACE', trace)
    await capture(repo.path).finally(vi.unstubAllEnvs)
    return readFileSync(trace, 'utf8')
      .match(/built-in: git \S+/g)
      .sort()
  }
  expect(await processesFor(300)).toEqual(await processesFor(1))
})

test('hunks turn one text into the other, and map each kept line to itself', () => {
  const text = fc.array(fc.constantFrom('a', 'b', 'c', 'd', ''), { maxLength: 12 })
  const property = fc.property(text, text, (before, after) => {
    const [from, to] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(''))
    const hunks = hunksBetween(from, to)
    const patched = hunks.reduceRight(
      (lines, hunk) =>
        lines.toSpliced(
          hunk.before.start,
          hunk.before.end - hunk.before.start,
          ...after.slice(hunk.after.start, hunk.after.end),
        ),
      before,
    )
    expect(patched).toEqual(after)
    before.forEach((line, index) => {
      const isKept = !hunks.some((hunk) => hunk.before.start <= index && index < hunk.before.end)
      if (isKept) expect(after[mapLine(hunks, index + 1) - 1]).toBe(line)
    })
  })
  fc.assert(property, { seed: 7, numRuns: 300 })
})
