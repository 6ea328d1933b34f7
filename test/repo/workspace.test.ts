import { existsSync } from 'node:fs'
import { beforeAll, expect, test, vi } from 'vitest'
import { inspect } from '../../src/guard.ts'
import { DiskWorkspace } from '../../src/repo/workspace.ts'
import { runGit } from '../../src/repo/git.ts'
import { isolateGit, rulesBrokenBy } from '../support/guard.ts'
import { createRepository } from '../support/repository.ts'

beforeAll(isolateGit)

function spyOnSystem(onTestFinished) {
  onTestFinished(() => void vi.restoreAllMocks())
  const fs = process.getBuiltinModule('node:fs')
  return {
    files: ['statSync', 'readFileSync', 'readdirSync'].map((name) => vi.spyOn(fs, name)),
    processes: vi.spyOn(process.getBuiltinModule('node:child_process'), 'spawnSync'),
  }
}

test('touches no file until a rule needs one, and starts no process for everyday git', ({ onTestFinished }) => {
  const { path: cwd } = createRepository({ 'a.txt': 'fix: x' })
  inspect('true', { cwd })
  const { files, processes } = spyOnSystem(onTestFinished)
  const touched = () => files.flatMap((spy) => spy.mock.calls).length

  inspect('cd app && x=$(cat a.txt); bash -c "rm $x" | xargs grep git; git status; git log -3; gh pr view', { cwd })
  expect(touched()).toBe(0)
  inspect('git checkout main && git add . && git commit -F a.txt && git push && git push -f', { cwd })
  expect(touched()).toBeGreaterThan(0)
  expect(processes).not.toHaveBeenCalled()
  inspect('git reset --hard\n'.repeat(100), { cwd })
  expect(processes).toHaveBeenCalledTimes(1)
})

test('reading a repository runs none of its programs, and leaves its index alone', async () => {
  const { path: cwd, sh } = createRepository({
    'a.txt': 'a\n',
    'b.txt': 'b\n',
    '.gitattributes': '* filter=a=b diff=trap\n',
  })
  const trap = `${cwd}/../trap`
  sh(`git clone -q . lib && git submodule -q add ./lib lib && git commit -qm lib
      git checkout -qb side && echo side >a.txt && git commit -qam side && git checkout -q main
      echo main >a.txt && git commit -qam main && echo stash >a.txt && git stash -q
      echo b >a.txt; touch -d tomorrow b.txt lib/b.txt; echo >loose
      printf '#!/bin/sh\\ntouch ${trap}.ran; cat\\n' >${trap}; chmod +x ${trap}
      for key in core.fsmonitor filter.a=b.clean filter.a=b.smudge diff.external diff.trap.textconv gpg.program; do
        git config $key ${trap}; git -C lib config $key ${trap}
      done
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
})

test.for(['', 'git pack-refs --all'])('resolves the revisions that git does, after "%s"', (packing) => {
  const { path: directory, git, sh } = createRepository({ 'a.txt': '' })
  sh(`git tag -am one v1; git update-ref refs/remotes/origin/main HEAD; git branch 分支; ${packing}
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
    '分支',
    '@',
    'main~0',
    id.slice(0, 7),
  ]
  expect(found.map((name) => repository.commitOf(name))).toEqual(found.map(() => id))
  expect(
    ['a.txt', 'mai', 'main~1', '--all', 'config'].map((name) => repository.commitOf(name)).filter(Boolean),
  ).toEqual([])
})

test('a git among the files of a checkout is never run', ({ onTestFinished }) => {
  const { path: cwd, sh } = createRepository({ 'a.txt': 'a\n' })
  sh(`printf '#!/bin/sh\\n: >ran' >git; chmod +x git; echo more >>a.txt`)
  const { PATH } = process.env
  onTestFinished(() => void vi.stubEnv('PATH', PATH))
  vi.stubEnv('PATH', `.:${PATH}`)
  expect(inspect('git reset --hard', { cwd }).findings[0].message).toContain('a.txt')
  expect(existsSync(`${cwd}/ran`)).toBe(false)
})

test.for([
  ['git config alias.ship "push --force"', 'git ship', ['force-push']],
  ['git config alias.undo "!git reset --hard"; echo more >>a.txt', 'git undo', ['discard']],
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
  ['echo "git push -f" >ship.sh', 'bash ship.sh', []],
  ['git init -q t', 'cd t && git init && git commit -m wip', ['commit']],
  ['git init -q t', 'rm -rf t && mkdir t && cd t && git init && git commit -m wip', []],
])('after %s, %s breaks %j', ([setup, command, rules]) => {
  const { path: cwd, sh } = createRepository({ 'a.txt': 'a\n' })
  sh(setup)
  expect(rulesBrokenBy(command, { cwd })).toEqual(rules)
})
