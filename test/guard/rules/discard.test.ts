import { spawnSync } from 'node:child_process'
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { inspect } from '../../../src/guard.ts'
import { inspectChecked, isolateGit, rulesBrokenBy } from '../../support/guard.ts'
import { createRepository, temporaryDirectory } from '../../support/repository.ts'

// Every piece of work is a unique word WORK-*, so real git can say whether a command lost any.
const SETUP = `
  rm -r .git/hooks && git init -q --template= --bare ../remote.git && git remote add origin ../remote.git && git push -qu origin main
  branch() { git checkout -qb $1 main; for n in 1 2; do echo WORK-$1-$n >$1-$n; git add .; git commit -qm "feat: $1 $n"; done; }
  for name in local pushed squashed picked; do branch $name; done
  git checkout -q main && git push -q origin pushed && git branch twin-a local~1 && git branch merged
  git checkout -qb twin-b main && echo WORK-twins >twins && git add . && git commit -qm 'feat: twins' && git branch -f twin-a
  git checkout -q main && git merge -q --squash squashed && git commit -qm 'feat: squash' && git cherry-pick picked~1 picked
  git push -q origin main`

const STATES = {
  clean: '',
  edited: 'echo WORK-edit >>a.txt',
  staged: 'echo WORK-staged >>a.txt && git add a.txt',
  deep: 'echo WORK-deep >>app/b.js',
  added: 'echo WORK-added >new.txt && git add new.txt',
  deleted: 'rm a.txt',
  untracked: 'echo WORK-loose >loose.txt',
  folder: 'mkdir 新 && echo WORK-folder >新/文件.txt',
  hollow: 'mkdir -p hollow/inner',
  ignored: 'echo WORK-ignored >secret.env',
  shadowing: 'echo WORK-shadow >local-1',
  stashed: 'echo WORK-stash >>a.txt && git stash -q',
  reapplied: 'echo WORK-stash >>a.txt && git stash -q && git stash apply -q',
  'half-reapplied': 'echo WORK-a >>a.txt && echo WORK-b >b && git stash -qu && git stash apply -q && rm b',
  ahead: 'echo WORK-ahead >>a.txt && git commit -qam "feat: ahead"',
  returned: 'git checkout -q local && git checkout -q main',
  detached: 'git checkout -q --detach && echo WORK-detached >>a.txt && git commit -qam "feat: detached"',
}

const CASES: Record<keyof typeof STATES, { loses?: string[]; keeps?: string[] }> = {
  clean: {
    loses: [
      'git branch -D local',
      'git branch --delete --force local',
      'git branch -df pushed local',
      'git branch -D twin-a twin-b',
      'git branch -m local old && git branch -m old older && git branch -D older',
      'git branch -D twin-a && git branch -D twin-b',
      'git checkout local && git reset --hard main',
      'git checkout local && git reset --hard HEAD~1',
      'git checkout local && git checkout - && git branch -D local',
      'git branch --list "loc*" | xargs git branch -D',
    ],
    keeps: [
      'git reset --hard',
      'git reset --hard HEAD~1',
      'git checkout -- . && git restore . && git clean -fdx',
      'git stash clear',
      'git branch -D pushed squashed picked merged',
      'git branch -D twin-a',
      'git branch -d local',
      'git branch -D missing',
      'git rebase local && git branch -D local',
      'git push origin local && git branch -D local',
      'git merge local && git branch -D local',
      'git tag -a -m kept v1 local && git branch -D local',
      'git checkout -b scratch && git checkout main && git branch -D scratch',
      'git branch -rD origin/pushed',
    ],
  },
  returned: { loses: ['git branch -D @{-1}'] },
  edited: {
    loses: [
      'git reset --hard',
      'git reset --har HEAD',
      "git restore '[[:alpha:]].txt'",
      'git branch later && git reset --hard later',
      'git -C app reset -q --hard',
      'git checkout .',
      'git checkout a.txt',
      'git checkout HEAD a.txt',
      'git checkout -- "*.txt"',
      'git checkout -f',
      'git checkout -f pushed',
      'git checkout -fb fresh',
      'git checkout --ours a.txt',
      'git switch --discard-changes pushed',
      'git switch -f pushed',
      'git restore a.txt',
      'cd app && git restore :/',
      'cd app && git restore ../a.txt',
      'git restore "$PWD/a.txt"',
      'git restore -SW .',
      'git restore -s HEAD~1 -- a.txt',
      'git diff --name-only | xargs git checkout --',
      'cd "$(git rev-parse --show-toplevel)" && git checkout .',
      'git -c alias.undo="reset --hard" undo',
      'git add -A && git reset --hard',
      'git stash && git stash drop',
      'git stash && git stash pop && git reset --hard',
      'git stash push app && git reset --hard',
      'git stash list && git reset --hard',
      'test -f a.txt || git stash; git reset --hard',
      'git commit -m "fix: nothing staged"; git reset --hard',
      'git commit -am "fix: x" && git reset --hard HEAD~1',
    ],
    keeps: [
      'git reset --hard origin/missing',
      'git stash && git reset --hard',
      'git stash -q; git checkout -f pushed',
      'git stash save wip && git checkout .',
      'git stash && git stash apply && git stash drop',
      'git commit -am "fix: x" && git reset --hard',
      'git commit -m "fix: x" a.txt && git checkout .',
      'git add . && git checkout .',
      'git checkout pushed',
      'git checkout -b fresh',
      'git checkout app',
      'git checkout -- "*.js"',
      'git restore . ":!a.txt"',
      'cd app && git restore .',
      'git restore --staged .',
      'git reset',
      'git reset --keep HEAD',
      'git reset --hard -h',
      'git clean -fd',
    ],
  },
  staged: {
    loses: [
      'git reset --hard',
      'git checkout HEAD -- a.txt',
      'git restore -S -W a.txt',
      'git reset && git checkout .',
      'git restore --staged . && git restore .',
    ],
    keeps: [
      'git checkout .',
      'git restore a.txt',
      'git restore -s HEAD a.txt',
      'git commit -m "fix: x" && git reset --hard',
    ],
  },
  deep: {
    loses: ['git checkout app', 'git restore app/', 'git restore "*.js"', 'git -C app checkout b.js'],
    keeps: ['git checkout a.txt', 'git restore ap'],
  },
  added: {
    loses: ['git reset --hard', 'git reset && git clean -f', 'git restore -SW .'],
    keeps: ['git clean -f', 'git reset && git checkout .', 'git checkout HEAD -- .'],
  },
  deleted: { keeps: ['git checkout a.txt', 'git restore .', 'git reset --hard'] },
  untracked: {
    loses: [
      'git clean -f',
      'git clean --force -x',
      'git stash; git clean -fd',
      'git -c clean.requireForce=false clean',
      'git add . && git reset --hard',
    ],
    keeps: [
      'git reset --hard',
      'git clean -fn',
      'git clean',
      'git clean -fX',
      'git clean -f app',
      'git -C app clean -fd',
      'git clean -f -e "*.txt"',
      'git stash -u && git clean -fd',
      'git add -A && git clean -fd',
    ],
  },
  folder: { loses: ['git clean -fd', 'git clean -f 新'], keeps: ['git clean -f'] },
  hollow: { keeps: ['git clean -fd'] },
  ignored: {
    loses: ['git clean -fx', 'git clean -fX', 'git stash -u; git clean -fx'],
    keeps: ['git clean -fd', 'git stash -a && git clean -fx'],
  },
  shadowing: {
    loses: ['git checkout -f local', 'git reset --hard local', 'git checkout local -- local-1'],
    keeps: ['git checkout -f pushed'],
  },
  stashed: {
    loses: [
      'git stash drop',
      'git stash drop -q stash@{0}',
      'git stash drop 0',
      'git stash clear',
      'git stash pop && git checkout .',
      'git stash apply && git reset --hard && git stash drop',
    ],
    keeps: [
      'git stash pop',
      'git stash drop stash@{1}',
      'git stash apply && git stash drop',
      'git stash pop && git stash clear',
      'git reset --hard',
    ],
  },
  reapplied: {
    loses: ['git stash drop && git reset --hard', 'git checkout . && git stash drop'],
    keeps: ['git stash drop', 'git stash clear'],
  },
  'half-reapplied': { loses: ['git stash drop'] },
  ahead: {
    loses: [
      'git reset --hard HEAD~1',
      'git reset --hard @{u}',
      'git fetch && git reset --hard origin/main',
      'git reset --soft HEAD~1 && git reset --hard',
      'git reset HEAD^ && git checkout .',
    ],
    keeps: [
      'git reset --hard',
      'git reset --hard main',
      'git branch keep && git reset --hard HEAD~1',
      'git push && git reset --hard HEAD~1',
      'git reset --hard nowhere',
    ],
  },
  detached: { loses: ['git reset --hard main'], keeps: ['git reset --hard', 'git branch -D merged'] },
}

const PRINT_WORK = `
  { grep -rh --exclude-dir=.git WORK- .
    git rev-list --objects --all --indexed-objects $(git stash list --format=%H) | cut -d' ' -f1 | git cat-file --batch
  } | grep -ao 'WORK-[a-z0-9-]*' | sort -u`

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-discard-')))
const bash = (script, cwd) => spawnSync('bash', ['-c', script], { cwd, encoding: 'utf8' }).stdout

function copyOf(name, into = temporaryDirectory()) {
  cpSync(join(scratch, name), into, { recursive: true })
  return join(into, 'repo')
}

beforeAll(() => {
  isolateGit()
  createRepository({ 'a.txt': 'a\n', 'app/b.js': 'b\n', '.gitignore': '*.env\n' }, join(scratch, 'base')).sh(SETUP)
})
afterAll(() => rmSync(scratch, { recursive: true }))

describe.each(Object.entries(CASES))('in a repository that is %s', (state, { loses = [], keeps = [] }) => {
  let work
  beforeAll(() => {
    const cwd = copyOf('base', join(scratch, state))
    work = bash(`{ ${STATES[state] || ':'}; } >/dev/null; ${PRINT_WORK}`, cwd)
  })
  const keepsWork = (command) => bash(`( ${command} ) >/dev/null; ${PRINT_WORK}`, copyOf(state)) === work
  const judged = (command) => inspectChecked(command, { cwd: join(scratch, state, 'repo') })

  test.for(loses)('%s loses work, and asks', (command) => {
    const { findings } = judged(command)
    expect(new Set(findings.map(({ rule, decision }) => `${rule} ${decision}`))).toEqual(new Set(['discard ask']))
    expect(keepsWork(command)).toBe(false)
    const { fix } = findings[0]
    if (fix && !/[;&|]/.test(command)) expect(keepsWork(fix), fix).toBe(true)
  })

  test.for(keeps)('%s keeps it, and is quiet', (command) => {
    expect(judged(command).findings).toEqual([])
    expect(keepsWork(command)).toBe(true)
  })
})

test('names the files and the commits, and gives the safe form', () => {
  const { path, sh, commit } = createRepository({ 'a.txt': 'a\n' })
  const id = commit('feat: only here', { 'b.txt': 'b\n' })
  sh('echo more >>a.txt')
  const { findings } = inspect('git reset --hard HEAD~1', { cwd: path })
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringContaining('changes to a.txt'),
    expect.stringContaining(`${id.slice(0, 7)} feat: only here`),
  ])
  const short = id.slice(0, 12)
  expect(findings[0].fix).toBe(`git stash push && git branch backup/${short} ${short} && git reset --hard HEAD~1`)
})

test.for([
  ['echo more >>a.txt && git reset --hard', ['discard']],
  ['sed -i s/a/b/ a.txt; git checkout .', ['discard']],
  ['sed -i s/a/b/ a.txt; npm test; git checkout a.txt', []],
  ['echo more >>a.txt && git stash && git reset --hard', []],
  ['echo one >>a.txt; git stash; echo two >>a.txt; git reset --hard', ['discard']],
  ['npm test >test.log; git reset --hard', []],
])('counts what the call itself writes: %s gives %j', ([command, rules]) => {
  expect(rulesBrokenBy(command, { cwd: createRepository({ 'a.txt': 'a\n' }).path })).toEqual(rules)
})

test('before the first commit, staged files are work and there is no safe form', () => {
  const { path: cwd, sh } = createRepository()
  expect(rulesBrokenBy('git reset --hard; git clean -f; git stash drop; git branch -D main', { cwd })).toEqual([])
  sh('echo a >a.txt && git add a.txt')
  const [finding] = inspect('git reset --hard', { cwd }).findings
  expect(finding.message).toContain('a.txt')
  expect(finding.fix).toBeUndefined()
})

test('a conflict holds work only once it has been edited', () => {
  const { path: cwd, sh } = createRepository({ 'a.txt': 'a\n' })
  sh(`git checkout -qb side && echo side >a.txt && git commit -qam side
      git checkout -q main && echo main >a.txt && git commit -qam main && ! git merge side`)
  const commands = ['git checkout --theirs a.txt', 'git checkout -m a.txt', 'git reset --hard', 'git merge --abort']
  const asked = () => commands.filter((command) => rulesBrokenBy(command, { cwd }).length > 0)
  expect(asked()).toEqual([])
  sh('echo resolved >a.txt')
  expect(asked()).toEqual(commands)
})

test('a branch name is never handed to git as an option', () => {
  const { path: cwd, git } = createRepository({ 'a.txt': 'a\n' })
  inspect('git checkout -b --output=x; git tag t -- --output=y; git reset --hard HEAD~1', { cwd })
  expect(git('status', '--porcelain')).toBe('')
})

test('a linked worktree has changes of its own', () => {
  const { path: cwd, sh } = createRepository({ 'a.txt': 'a\n' })
  sh('git worktree add -q ../linked && echo more >>../linked/a.txt')
  expect(rulesBrokenBy('git reset --hard', { cwd })).toEqual([])
  expect(rulesBrokenBy('git -C ../linked reset --hard', { cwd })).toEqual(['discard'])
  expect(rulesBrokenBy('git stash && cd ../linked && git checkout .', { cwd })).toEqual(['discard'])
})

test.for([
  ['git reset --hard', []],
  ['git checkout -- . && git clean -fd', []],
  ['git reset --hard --recurse-submodules', ['discard']],
  ['git -c submodule.recurse=true checkout -f', ['discard']],
  ['git submodule foreach git reset --hard', ['discard']],
  ['git submodule foreach git clean -fd', []],
  ['git -C lib checkout .', ['discard']],
])('with an edit in a submodule, %s gives %j', ([command, rules]) => {
  const { path: cwd, sh } = createRepository({ 'a.txt': 'a\n' })
  sh('git clone -q . lib && git submodule -q add ./lib lib && git commit -qm lib && echo more >>lib/a.txt')
  expect(rulesBrokenBy(command, { cwd })).toEqual(rules)
})

test('finds the repository through a link, --git-dir and GIT_DIR', () => {
  const { path, sh } = createRepository({ 'app/a.txt': 'a\n' })
  sh('echo more >>app/a.txt')
  const cwd = temporaryDirectory()
  symlinkSync(join(path, 'app'), join(cwd, 'link'))
  for (const command of [
    'cd link && git restore a.txt',
    `git --git-dir=${path}/.git --work-tree=${path} reset --hard`,
    `GIT_DIR=${path}/.git GIT_WORK_TREE=${path} git reset --hard`,
  ]) {
    expect(inspect(command, { cwd }).findings[0]?.message, command).toContain('app/a.txt')
  }
})

test.for([
  ['git reset --hard', []],
  ['git -C missing reset --hard', []],
  ['git init -q t && cd t && git reset --hard', []],
  ['cd "$DIR" && git reset --hard', ['discard']],
  ['cd missing; git reset --hard', []],
])('outside any repository, %s gives %j', ([command, rules]) => {
  expect(rulesBrokenBy(command, { cwd: temporaryDirectory() })).toEqual(rules)
})

test('without git it asks and says why, and the other rules still work', ({ onTestFinished }) => {
  const { path: cwd } = createRepository({ 'a.txt': 'a\n' })
  const { PATH } = process.env
  onTestFinished(() => void vi.stubEnv('PATH', PATH))
  vi.stubEnv('PATH', temporaryDirectory())
  expect(inspect('git reset --hard', { cwd }).findings[0].message).toContain('git is not on PATH')
  expect(rulesBrokenBy('git frob; git push -f; git commit -m wip', { cwd })).toEqual(['force-push', 'secret', 'commit'])
})
