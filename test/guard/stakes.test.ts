import { expect, test } from 'vitest'
import { raisesStakes } from '../../src/guard/verdict.ts'
import { inspect } from '../../src/inspect.ts'
import { createRepository } from '../support/repository.ts'

test.for([
  { meanwhile: 'true', raised: false },
  { meanwhile: 'echo new > untracked.txt', raised: false },
  { meanwhile: 'git commit -qam "fix: keep it"', raised: false },
  { meanwhile: 'echo edit >> b.txt', raised: true },
  { meanwhile: 'git checkout a.txt && echo edit >> b.txt', raised: true },
  { meanwhile: `echo '{ "rules": { "discard": "deny" } }' > .gitkeel.json`, raised: true },
])('after `$meanwhile`, more is at stake in a reset: $raised', ({ meanwhile, raised }) => {
  const repo = createRepository({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
  repo.write({ 'a.txt': 'unsaved\n' })
  const judge = () => inspect('git reset --hard', { cwd: repo.path })
  const stored = JSON.stringify(judge())
  repo.sh(meanwhile)
  expect(raisesStakes(JSON.parse(stored), judge())).toBe(raised)
})
