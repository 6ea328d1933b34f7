import { beforeAll, expect, test } from 'vitest'
import { isolateGit, rulesBrokenBy } from '../../support/guard.ts'
import { createRepository } from '../../support/repository.ts'

beforeAll(isolateGit)

const ON_MAIN = 'git commit -q --allow-empty -m "fix: x"'
const ON_TOPIC = `git switch -qc topic --track origin/main; ${ON_MAIN}`

test.for([
  [ON_MAIN, 'git push'],
  [ON_MAIN, 'git push origin HEAD'],
  [ON_MAIN, 'git push --all'],
  [ON_MAIN, 'git push origin "$(git branch --show-current)"'],
  [ON_MAIN, 'git switch -c topic && git push -u origin HEAD'],
  [ON_MAIN, 'git push origin main:topic'],
  [ON_MAIN, 'git tag v1 && git push --tags'],
  [ON_TOPIC, 'git push -u origin topic'],
  [ON_TOPIC, 'git push --all'],
  [ON_TOPIC, 'git push origin @:main'],
  [ON_TOPIC, 'git switch main && git merge topic && git push'],
  [ON_TOPIC, 'git -c push.default=current push'],
  [`${ON_TOPIC}; git config push.default upstream`, 'git push'],
  [`${ON_TOPIC}; git config push.default upstream`, 'git push -u origin topic'],
  ['git config push.default upstream', `git checkout -b fix origin/main && ${ON_MAIN} && git push`],
  ['git config push.default upstream', `git switch -c fix --no-track origin/main && ${ON_MAIN} && git push origin fix`],
  [`${ON_TOPIC}; git config remote.origin.push HEAD:main`, 'git push'],
])('after %s, %s asks exactly when it moves the protected branch', ([setup, command]) => {
  const { path: cwd, sh } = createRepository({ 'a.txt': '' })
  sh(`git init -q --bare ../remote.git; git remote add origin ../remote.git; git push -qu origin main; ${setup}`)
  const tip = () => sh('git -C ../remote.git rev-parse main')
  const [before, rules] = [tip(), rulesBrokenBy(command, { cwd, config: { protectedBranches: ['main'] } })]
  sh(command)
  expect(rules).toEqual(tip() === before ? [] : ['direct-push'])
})
