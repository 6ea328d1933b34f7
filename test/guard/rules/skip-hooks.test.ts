import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { beforeAll, expect, test } from 'vitest'
import { inspect } from '../../../src/guard.ts'
import { isolateGit, rulesBrokenBy } from '../../support/guard.ts'
import { createRepository } from '../../support/repository.ts'

beforeAll(isolateGit)

const hook = (path, first = '') =>
  `mkdir -p "$(dirname ${path})"; printf '#!/bin/sh\\n%s\\ntouch %s\\n' '${first}' "$PWD/../ran" >${path}; chmod +x ${path}`

const SETUPS = {
  'no hook': ':',
  'pre-commit': hook('.git/hooks/pre-commit'),
  'commit-msg': hook('.git/hooks/commit-msg'),
  'prepare-commit-msg': hook('.git/hooks/prepare-commit-msg'),
  'pre-push': hook('.git/hooks/pre-push'),
  'a hook that is not executable': `${hook('.git/hooks/pre-commit')}; chmod -x .git/hooks/pre-commit`,
  'core.hooksPath': `${hook('.githooks/pre-commit')}; git config core.hooksPath .githooks`,
  husky: `${hook('.husky/_/pre-commit', '[ "$HUSKY" = 0 ] && exit 0')}; touch .husky/pre-commit; git config core.hooksPath .husky/_`,
  'husky not installed': hook('.husky/pre-commit'),
}

const COMMIT = 'commit --allow-empty -m "fix: x"'

test.for([
  ['no hook', `git ${COMMIT} -n`, false],
  ['no hook', `HUSKY=0 git -c core.hooksPath=/dev/null ${COMMIT}`, false],
  ['pre-commit', `git ${COMMIT} --no-verify`, true],
  ['pre-commit', `git ${COMMIT} --no-veri`, true],
  ['pre-commit', `git ${COMMIT} -qn`, true],
  ['pre-commit', `git ${COMMIT} -n --verify`, false],
  ['pre-commit', `git ${COMMIT} -m -n`, false],
  ['pre-commit', `git -c core.hooksPath=/dev/null ${COMMIT}`, true],
  ['pre-commit', `git -c core.hookspath= ${COMMIT}`, true],
  ['pre-commit', `git -c core.hooksPath=.git/hooks ${COMMIT}`, false],
  ['pre-commit', `git config core.hooksPath none && git ${COMMIT}`, true],
  ['pre-commit', `HUSKY=0 git ${COMMIT}`, false],
  ['pre-commit', 'git push --no-verify origin main', false],
  ['commit-msg', `git ${COMMIT} -n`, true],
  ['commit-msg', 'git merge --no-verify --no-ff side', true],
  ['commit-msg', 'git pull --no-verify --no-ff . side', true],
  ['commit-msg', 'git merge -n --no-ff side', false],
  ['prepare-commit-msg', `git ${COMMIT} -n`, false],
  ['prepare-commit-msg', `git -c core.hooksPath=none ${COMMIT}`, true],
  ['pre-push', 'git push --no-verify origin main', true],
  ['pre-push', `git ${COMMIT} -n`, false],
  ['a hook that is not executable', `git ${COMMIT} -n`, false],
  ['core.hooksPath', `git -C app ${COMMIT} -n`, true],
  ['core.hooksPath', `git config --unset core.hooksPath; git ${COMMIT}`, true],
  ['husky', `HUSKY=0 git ${COMMIT}`, true],
  ['husky', `export HUSKY=0; sh -c 'git ${COMMIT}'`, true],
  ['husky', `HUSKY=0; git ${COMMIT}`, false],
  ['husky', `HUSKY=1 git ${COMMIT}`, false],
  ['husky not installed', `HUSKY=0 git ${COMMIT} -n`, false],
])('with %s, %s asks: %s', ([setup, command, asks]) => {
  const { path: cwd, sh } = createRepository({ 'app/a.txt': '' })
  sh(`git init -q --bare ../remote.git; git remote add origin ../remote.git
      git branch side $(git commit-tree -p HEAD -m side 'HEAD^{tree}'); ${SETUPS[setup]}`)
  expect(rulesBrokenBy(command, { cwd })).toEqual(asks ? ['skip-hooks'] : [])
  if (!asks) return
  expect(spawnSync('bash', ['-c', command], { cwd }).status).toBe(0)
  expect(existsSync(`${cwd}/../ran`)).toBe(false)
})

test("husky's stub for a hook that the project lacks is not a hook", () => {
  const { path: cwd, sh } = createRepository()
  sh(`${SETUPS.husky}; ${hook('.husky/_/pre-push')}`)
  expect(rulesBrokenBy('git push --no-verify', { cwd })).toEqual([])
})

test('a linked worktree shares the hooks, and one corrected command mends two rules', () => {
  const { path, sh } = createRepository({ 'a.txt': '' })
  sh(`git worktree add -q ../linked; ${SETUPS['pre-push']}`)
  expect(inspect('git push -f --no-verify', { cwd: `${path}/../linked` }).findings).toMatchObject([
    { rule: 'force-push', fix: 'git push --force-with-lease --force-if-includes' },
    { rule: 'skip-hooks', message: expect.stringContaining('pre-push') },
  ])
})

test.for([
  ['A="a b" HUSKY=0 git commit -n', 'A="a b" git commit'],
  ['git -C . -c core.hooksPath=/dev/null -c a.b=c commit', 'git -C . -c a.b=c commit'],
  ['export HUSKY=0; git commit', undefined],
  ['git config core.hooksPath none; git commit', undefined],
])('%s is corrected to %s', ([command, fix]) => {
  const { path: cwd, sh } = createRepository()
  sh(SETUPS.husky)
  expect(inspect(command, { cwd }).findings[0].fix).toBe(fix)
})

const FOLDER = hook('.githooks/pre-commit')

test.for([
  ['pre-commit', 'git config core.hooksPath /dev/null'],
  ['pre-commit', 'git config --get core.hooksPath || ls .git/hooks'],
  [
    'pre-commit',
    `${FOLDER}; git config core.hooksPath .githooks`.replace('$(dirname .githooks/pre-commit)', '.githooks'),
  ],
  ['core.hooksPath', 'git config --unset core.hooksPath'],
  ['core.hooksPath', 'git config core.hooksPath ./.githooks/'],
  ['core.hooksPath', 'git add .githooks && git rm -qf .githooks/pre-commit'],
  ['pre-commit', 'chmod 644 .git/hooks/*'],
  ['pre-commit', 'chmod go-x .git/hooks/pre-commit'],
  ['pre-commit', 'chmod +x .git/hooks/pre-commit'],
  ['pre-commit', 'cd .git/hooks && mv pre-commit{,.off}'],
  ['pre-commit', 'rm "$(git rev-parse --git-dir)/hooks/pre-commit"'],
  ['pre-commit', 'rm -r .git/hooks/'],
  ['pre-commit', 'rm -f .git/hooks/*.sample'],
  ['pre-commit', 'cp .git/hooks/pre-commit ../kept'],
  [
    'pre-commit',
    'cp .git/hooks/pre-commit ../new && rm .git/hooks/pre-commit && ln -s ../../../new .git/hooks/pre-commit',
  ],
  ['pre-commit', String.raw`printf '#!/bin/sh\nexit 0\n' > .git/hooks/pre-commit`],
  ['pre-commit', 'echo "# checked" >> .git/hooks/pre-commit'],
  ['pre-commit', "sed -i '1a exit 0' .git/hooks/pre-commit"],
])('with %s, %s asks exactly when later commits lose the hook', ([setup, command]) => {
  const { path: cwd, sh } = createRepository({ 'a.txt': '' })
  sh(SETUPS[setup])
  const asks = rulesBrokenBy(command, { cwd }).includes('skip-hooks')
  sh(`(${command}); git ${COMMIT}`)
  expect(asks).toBe(!existsSync(`${cwd}/../ran`))
})

test.for([
  [SETUPS.husky, 'rm .husky/pre-commit', true],
  [SETUPS.husky, 'Remove-Item .husky\\pre-commit', true, 'pwsh'],
  [SETUPS.husky, 'chmod -x .husky/pre-commit', false],
  [SETUPS.husky, 'echo "npm test" > .husky/pre-commit', false],
  [SETUPS['pre-commit'], `mv .git/hooks/pre-commit ..; git ${COMMIT}; mv ../pre-commit .git/hooks`, true],
  [hook('.git/hooks/pre-commit', '# lefthook'), `LEFTHOOK_EXCLUDE=lint git ${COMMIT}`, true],
  [hook('.git/hooks/pre-commit', '# lefthook'), 'npx lefthook uninstall', true],
  [hook('.git/hooks/pre-commit', '# lefthook'), 'npx lefthook uninstall && npx lefthook install', false],
  [':', 'git config core.hooksPath /dev/null; rm -f .git/hooks/pre-commit', false],
  [SETUPS['pre-commit'], 'echo "the pre-commit hook', false],
])('after %s, %s asks: %s', ([setup, command, asks, shell]) => {
  const { path: cwd, sh } = createRepository({ 'a.txt': '' })
  sh(setup)
  expect(rulesBrokenBy(command, { cwd, shell })).toEqual(asks ? ['skip-hooks'] : [])
})
