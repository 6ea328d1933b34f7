import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { inspect } from '../../src/guard.ts'
import { DiskWorkspace } from '../../src/repo/workspace.ts'
import { runGit } from '../../src/repo/git.ts'
import { isolateGit, rulesBrokenBy } from '../support/guard.ts'
import { createRepository, installedGits } from '../support/repository.ts'

beforeAll(isolateGit)

function spyOnSystem() {
  onTestFinished(() => void vi.restoreAllMocks())
  const fs = process.getBuiltinModule('node:fs')
  return {
    files: ['statSync', 'lstatSync', 'readFileSync', 'readdirSync'].map((name) => vi.spyOn(fs, name)),
    processes: vi.spyOn(process.getBuiltinModule('node:child_process'), 'spawnSync'),
  }
}

test('touches no file until a rule needs one, and starts no process for everyday git', () => {
  const { path: cwd } = createRepository({ 'a.txt': 'fix: x' })
  inspect('true', { cwd })
  const { files, processes } = spyOnSystem()
  // The search for secrets has to read what is committed.
  const config = { rules: { secret: 'off' } }
  const touched = () => files.flatMap((spy) => spy.mock.calls).length

  inspect('cd app && x=$(cat a.txt); wc $x | xargs grep git; git status; git log -3; gh pr view', { cwd })
  expect(touched()).toBe(0)
  inspect('git checkout main && git add . && git commit -F a.txt && git push && git push -f', { cwd, config })
  inspect('git push -f origin fix/issue-1234', { cwd, config })
  expect(touched()).toBeGreaterThan(0)
  expect(processes).not.toHaveBeenCalled()
  inspect('git reset --hard\n'.repeat(100), { cwd })
  expect(processes).toHaveBeenCalledTimes(1)
})

function setEnv(name, value) {
  const before = process.env[name]
  onTestFinished(() => void vi.stubEnv(name, before))
  vi.stubEnv(name, value)
}

test.for(installedGits)(
  'reading a repository with %s runs none of its programs, and leaves its index alone',
  async (git) => {
    if (git.includes('/')) setEnv('PATH', `${dirname(git)}:${process.env.PATH}`)
    const { path: cwd, sh } = createRepository({
      'a.txt': 'a\n',
      'b.txt': 'b\n',
      '.gitattributes': '* filter=a=b diff=trap\n',
    })
    const trap = `${cwd}/../trap`
    sh(`git clone -q . lib && git submodule -q add ./lib lib && git commit -qm lib
      git checkout -qb side && echo side >a.txt && git commit -qam side && git checkout -q main
      echo main >a.txt && git commit -qam main && echo stash >a.txt && git stash -q
      echo bee >a.txt; touch -d tomorrow b.txt lib/b.txt; echo >loose
      printf '#!/bin/sh\\ntouch ${trap}.ran; cat\\n' >${trap}; chmod +x ${trap}
      for key in core.fsmonitor filter.a=b.clean filter.a=b.smudge diff.external diff.trap.textconv gpg.program hook.a.command; do
        git config $key ${trap}; git -C lib config $key ${trap}
      done
      git config hook.a.event post-index-change
      git config filter.a=b.required true; cp ${trap} .git/hooks/post-index-change`)
    const index = sh('cksum .git/index')

    const command = 'git stash drop; git branch -D side; git clean -fd; git reset --hard --recurse-submodules'
    expect(inspect(command, { cwd }).findings.map(({ message }) => message)).toEqual(
      ['stash@{0}', 'only on side', 'loose', 'changes to a.txt'].map((name) => expect.stringContaining(name)),
    )
    expect(sh('cksum .git/index')).toBe(index)
    expect((await runGit(['diff', 'HEAD'], { cwd })).stdout.toString()).toContain('+b')
    expect(existsSync(`${trap}.ran`)).toBe(false)
    sh('git status </dev/null')
    expect(existsSync(`${trap}.ran`)).toBe(true)
  },
)

test.for(['', 'git pack-refs --all'])('resolves the revisions that git does, after "%s"', (packing) => {
  const { path: directory, git, sh } = createRepository({ 'a.txt': '' })
  sh(`git tag -am one v1; git update-ref refs/remotes/origin/main HEAD; git branch 分支; git branch issue-1234; ${packing}
      git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main`)
  const id = git('rev-parse', 'HEAD')
  const repository = new DiskWorkspace().repositoryAt({ directory })
  const found = [
    'main',
    'heads/main',
    'refs/heads/main',
    'v1',
    'origin',
    'origin/main',
    'origin/HEAD',
    'HEAD',
    '分支',
    '@',
    'main~0',
    'issue-1234',
    id.slice(0, 7),
    id.slice(0, 7).toUpperCase(),
    git('describe', '--long'),
  ]
  expect(found.map((name) => repository.commitOf(name))).toEqual(found.map(() => id))
  expect(
    ['a.txt', 'mai', 'main~1', '--all', 'config', `v1-${id.slice(0, 7)}`]
      .map((name) => repository.commitOf(name))
      .filter(Boolean),
  ).toEqual([])
})

test('a git among the files of a checkout is never run', () => {
  const { path: cwd, sh } = createRepository({ 'a.txt': 'a\n' })
  sh(`printf '#!/bin/sh\\n: >ran' >git; chmod +x git; echo more >>a.txt`)
  setEnv('PATH', `.:${process.env.PATH}`)
  expect(inspect('git reset --hard', { cwd }).findings[0].message).toContain('a.txt')
  expect(existsSync(`${cwd}/ran`)).toBe(false)
})

test.for([
  ['git config alias.ship "push --force"', 'git ship', ['force-push']],
  ['git config alias.undo "!git reset --hard"; echo more >>a.txt', 'git undo', ['discard']],
  [':', `printf '[alias]\\n ship = push -f\\n' >>.git/config; git ship`, ['force-push']],
  ['git config alias.ship "push -f"', `printf '[alias]\\n ship = push\\n' >>.git/config; git ship`, []],
  [`echo '[alias] ship = push -f' >more`, 'git -c include.path="$PWD/more" ship', ['force-push']],
  [`echo '[alias] ship = push -f' >more`, 'GIT_CONFIG_GLOBAL=more git ship', ['force-push']],
  [`echo '[alias] ship = push -f' >more`, 'git ship', []],
  ['git config hook.lint.event pre-push; git config hook.lint.command :', 'git push --no-verify', ['skip-hooks']],
  ['git config hook.lint.event pre-push; git config hook.lint.enabled false', 'git push --no-verify', []],
  ['git config hook.lint.event pre-push', 'git -c core.hooksPath=/dev/null push', []],
  ['git config remote.origin.push +HEAD', 'git push', ['force-push']],
  ['git config remote.fork.push +HEAD', 'git push', []],
  ['git config remote.fork.push +HEAD; git config branch.main.remote fork', 'git push', ['force-push']],
  [`printf '[remote "origin"] push = +HEAD' >.git/more; git config include.path more`, 'git push', ['force-push']],
  ['git remote add --mirror=push backup ../backup.git', 'git push backup', ['force-push']],
  [`printf '\\357\\273\\277\\r\\nfix: x\\r\\n\\r\\nBody.\\r\\n' >m`, 'git commit -F m', []],
  [`printf 'fix: x.\\r\\n' >m`, 'git commit -F m', ['commit']],
  [`printf '# Note\\nfix: x' >m`, 'git commit -F m', ['commit']],
  [`printf '# Note\\nfix: x' >m`, 'git commit -F m --cleanup=strip', []],
  [`printf '# Note\\nfix: x' >m`, 'git commit -eF m', []],
  [
    `printf '; Note\\nfix: x' >m; git config commit.cleanup strip; git config core.commentChar ';'`,
    'git commit -F m',
    [],
  ],
  ['mkfifo m', 'git commit -F m', []],
  ['mkdir m', 'git commit -F m', []],
  ['ln -s /dev/zero m', 'git commit -F m', []],
  ['head -c 1048577 /dev/zero | tr "\\0" x >m', 'git commit -F m', []],
  ['echo "git push -f" >ship.sh', 'bash ship.sh', ['force-push']],
  ['git init -q t', 'cd t && git init && git commit -m wip', ['commit']],
  ['git init -q t', 'rm -rf t && mkdir t && cd t && git init && git commit -m wip', []],
])('after %s, %s breaks %j', ([setup, command, rules]) => {
  const { path: cwd, sh } = createRepository({ 'a.txt': 'a\n' })
  sh(setup)
  expect(rulesBrokenBy(command, { cwd })).toEqual(rules)
})

test.for([
  ['gh fill', ['pr']],
  ['gh fill -t one -b two', []],
  ['gh pr c', ['pr']],
  ['gh titled "one two" -b three', []],
  ['gh titled "" -b three', ['pr']],
  ['gh ship origin', ['force-push']],
  ['gh p create', ['pr']],
  ['gh loop', []],
  ['gh status', []],
  ['gh some-extension', []],
  ['gh alias delete fill; gh fill', []],
])("with gh's own aliases, %s breaks %j", ([command, rules]) => {
  const aliases = `aliases:
    fill: pr create --fill
    pr c: pr new
    titled: pr create --title "$1"
    ship: '!git push -f "$1"'
    p: pr
    loop: loop
    status: pr create`
  const { path: cwd } = createRepository({ 'gh/config.yml': aliases })
  setEnv('GH_CONFIG_DIR', `${cwd}/gh`)
  expect(rulesBrokenBy(command, { cwd })).toEqual(rules)
})

test('an absolute directory is judged after that of the process has been removed', () => {
  const { path: cwd } = createRepository()
  onTestFinished(() => void vi.restoreAllMocks())
  vi.spyOn(process, 'cwd').mockImplementation(() => {
    throw new Error('ENOENT: uv_cwd')
  })
  expect(rulesBrokenBy('git push -f', { cwd })).toEqual(['force-push'])
})
