import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { describeUndo } from '../../src/undo/describe.ts'
import { project } from './support.ts'

const EDIT = 'echo my careful work >> a.txt'
const COMMIT = 'echo committed work > n.txt; git add n.txt; git commit -qm "feat: n"'
const CONFLICT =
  'git checkout -qb feat; echo f >> a.txt; git commit -qam f; git checkout -q main; echo m >> a.txt; git commit -qam m'

describe('files come back byte for byte', () => {
  test.for([
    [EDIT, 'git reset --hard'],
    [EDIT, 'rm a.txt'],
    [EDIT, ': > a.txt'],
    [EDIT, 'echo junk > a.txt'],
    [EDIT, 'git show HEAD:a.txt > a.txt'],
    [EDIT, 'git stash && git stash drop'],
    [EDIT, 'git commit -qam x && git reset --hard HEAD~'],
    [`${EDIT}; git add a.txt`, 'git reset --hard && git gc -q --prune=now'],
    [`${EDIT}; git add a.txt; echo more >> a.txt`, 'git reset --hard && git gc -q --prune=now'],
    [`${EDIT}; git add a.txt; echo more >> a.txt`, 'git checkout -- .'],
    [`${EDIT}; git update-index --assume-unchanged a.txt`, 'git show HEAD:a.txt > a.txt'],
    ['echo new > n.txt; git add n.txt', 'rm n.txt'],
    ['sed -i s/one// a.txt', 'git checkout a.txt'],
    ['chmod +x a.txt', 'git checkout a.txt'],
    [
      'echo k > key; chmod 600 key; ln -s nowhere link; : > empty; printf "\\0\\377" > "b\n中 in"; cp key copy',
      'git clean -fd',
    ],
    ['echo same > one; cp one two', 'rm one'],
    ['mkdir -p d/e; echo deep > d/e/f; chmod +x d/e/f', 'rm -r d'],
    ['rm b.txt; mkdir b.txt; echo inside > b.txt/x', 'git checkout -- b.txt'],
  ])('after %j, %s', ([setup, command]) => {
    const work = project(setup)
    const before = work.picture()
    work.agent(command!)
    expect(work.picture()).not.toBe(before)
    expect(work.undo()?.problems).toEqual([])
    expect(work.picture()).toBe(before)
    expect(work.find()).toBeUndefined()
  })

  test.for(['git merge --abort', 'git checkout --theirs a.txt'])('a resolved conflict, after %s', (command) => {
    const work = project(`${CONFLICT}; git merge feat || echo resolved by hand > a.txt`)
    work.agent(command === 'git merge --abort' ? `git add a.txt; ${command}` : command)
    work.undo()
    expect(work.sh('cat a.txt')).toBe('resolved by hand')
  })

  test.for([
    ['git init -q n; echo work > n/x', 'rm n/x', 'n/x'],
    ['git init -q ../other; echo work > ../other/x', 'cd ../other && git clean -f', '../other/x'],
    ['git init -q ../other; echo work > ../other/x', 'git -C ../other clean -f', '../other/x'],
    [
      'git -c protocol.file.allow=always submodule add -q "$PWD" sub; echo work > sub/a.txt',
      'git submodule foreach git reset --hard',
      'sub/a.txt',
    ],
    [
      'git worktree add -q .trees/one; echo .trees >> .git/info/exclude; echo work > .trees/one/a.txt',
      'echo junk > .trees/one/a.txt',
      '.trees/one/a.txt',
    ],
    ['git init -q --object-format=sha256 n; echo work > n/x; git -C n add x', 'git -C n rm -f x', 'n/x'],
  ])('in another repository: %s', ([setup, command, path]) => {
    const work = project(setup)
    work.agent(command!)
    work.undo()
    expect(work.sh(`cat ${path}`)).toBe('work')
  })
})

describe('commits come back on a new branch, and stashes as stashes', () => {
  const PRUNE = 'git reflog expire --expire=now --all && git gc -q --prune=now'

  test.for([
    [COMMIT, 'git reset --hard HEAD~', /^undo-\w+\/main$/],
    [COMMIT, `git reset --hard HEAD~ && ${PRUNE}`, /^undo-\w+\/main$/],
    [COMMIT, 'git reset --hard HEAD~; echo other > o; git add o; git commit -qm "feat: o"', /^undo-\w+\/main$/],
    [`git checkout -qb feat; ${COMMIT}; git checkout -q main`, 'git branch -D feat', /^feat$/],
    [`git checkout -q --detach; ${COMMIT}`, 'git checkout main', /^undo-\w+\/HEAD$/],
    [COMMIT, 'cd ..; rm -rf repo; git clone -q -b main origin.git repo', /^undo-\w+\/main$/],
  ] as const)('after %j, %s', ([setup, command, branch]) => {
    const work = project(setup)
    const tip = work.git('log', '-1', '--all', '--format=%H', '--', 'n.txt')
    work.agent(command)
    const head = work.git('rev-parse', 'HEAD')
    expect(work.undo()?.problems).toEqual([])
    expect(work.git('branch', '--format=%(refname:short)', '--contains', tip)).toMatch(branch)
    expect(work.git('rev-parse', 'HEAD')).toBe(head)
    expect(work.git('fsck', '--no-dangling')).toBe('')
  })

  test('a history that was never pushed survives the removal of .git', () => {
    const work = project('git remote remove origin')
    work.agent(COMMIT)
    work.agent('rm -rf .git')
    expect(work.undo()?.problems).toEqual([])
    expect(work.git('log', '--format=%s', 'main')).toBe('feat: n\nchore: start')
  })

  test.for(['git stash clear', PRUNE, `git stash clear && ${PRUNE}`])('after %s', (command) => {
    const work = project(`${EDIT}; git stash push -qm first; echo u > u.txt; git stash push -qum second`)
    const before = work.git('stash', 'list', '--format=%H %gs')
    work.agent(command)
    expect(work.undo()?.problems).toEqual([])
    expect(work.git('stash', 'list', '--format=%H %gs')).toBe(before)
  })
})

test.for([
  [EDIT, 'git commit -qam x'],
  [EDIT, 'git stash'],
  [EDIT, 'mv a.txt moved.txt'],
  [EDIT, 'sed -i s/careful/good/ a.txt'],
  [EDIT, 'sed -i "s/ /  /g" a.txt && git commit -qam x'],
  [`${EDIT}; git add a.txt`, 'git reset'],
  [`${EDIT}; git add a.txt; echo more >> a.txt`, 'git add a.txt'],
  [`${EDIT}; git stash`, 'git stash pop'],
  ['echo new > n.txt', 'echo n.txt >> .gitignore'],
  ['mkdir dist; echo built > dist/x', 'rm -r dist b.txt'],
  [COMMIT, 'echo other > n.txt; git commit -qa --amend -m "feat: m"'],
  [COMMIT, 'git reset HEAD~'],
  [
    `git checkout -qb feat; ${COMMIT}; git checkout -q main`,
    'git merge --squash feat; git commit -qm s; git branch -D feat',
  ],
])('after %j, %s destroys nothing', ([setup, command]) => {
  const work = project(setup)
  work.agent(command!)
  expect(work.find()).toBeUndefined()
  work.agent('touch .git/later')
  expect(work.find()).toBeUndefined()
})

describe('later work is left alone', () => {
  test.for([
    ['by hand', (work, edit) => work.sh(edit)],
    ['by the agent', (work, edit) => work.agent(edit)],
    ['and committed', (work, edit) => work.sh(`${edit}; git commit -qam later`)],
  ] as const)('when it was done %s', ([, run]) => {
    const work = project(`${EDIT}; echo notes > n.txt`)
    work.agent('git reset --hard; git clean -f')
    run(work, 'echo later thoughts >> a.txt; echo later >> b.txt')
    work.undo()
    expect(work.sh('tail -qn1 a.txt a.txt.gitkeel-undo b.txt n.txt')).toBe(
      'later thoughts\nmy careful work\nlater\nnotes',
    )
    expect(work.find()).toBeUndefined()
  })

  test('nothing is written through a link that took the place of a folder', () => {
    const work = project('mkdir d ../elsewhere; echo work > d/x')
    work.agent('rm -r d; ln -s ../elsewhere d')
    work.undo()
    expect(existsSync(join(work.path, '../elsewhere/x'))).toBe(false)
    expect(work.sh('cat d.gitkeel-undo/x')).toBe('work')
  })
})

test('the command that took the work is named, and older losses wait their turn', () => {
  const work = project('echo first > one; echo second > two')
  for (const command of ['make -v', 'TOKEN=abc rm one', 'touch three', 'rm two', 'make -v']) work.agent(command)
  expect(work.list()).toEqual(['rm two', 'TOKEN=*** rm one'])
  expect(describeUndo(work.find()!, work.path, 'en')).toMatch(/^Lost since: rm two\n.*\n {2}file {2}two$/)
  work.undo()
  expect(work.sh('ls one two || true')).toBe('two')
  expect(work.find()![0].files.map(({ path }) => path)).toEqual(['one'])
})

test('paths choose the files, and an id also takes back a mere edit', () => {
  const work = project(`${EDIT}; echo x > src/x; echo y > y`)
  const edit = work.agent('sed -i s/careful/good/ a.txt')!
  work.agent('git clean -f')
  work.undo('src')
  expect(work.sh('ls src/x y || true')).toBe('src/x')
  work.undo(edit, 'a.txt')
  expect(readFileSync(join(work.path, 'a.txt'), 'utf8')).toContain('careful')
  expect(() => work.find('0aaaaaaaaaaa')).toThrow('no snapshot 0aaaaaaaaaaa')
})

test('an undo can be undone', () => {
  const work = project(`${EDIT}; echo notes > n.txt`)
  work.agent('git reset --hard; git clean -f')
  const clean = work.picture()
  work.undo(work.undo()!.id)
  expect(work.picture()).toBe(clean)
})

test('an amended commit that has lost a whole file comes back', () => {
  const work = project(`echo kept > k.txt; git add k.txt; ${COMMIT}`)
  work.agent('git rm -q n.txt; git commit -q --amend --no-edit')
  work.undo()
  expect(work.sh('git show "$(git for-each-ref --format="%(refname)" refs/heads | grep undo-):n.txt"')).toBe(
    'committed work',
  )
})
