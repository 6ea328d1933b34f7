import { beforeAll, expect, test } from 'vitest'
import { playground } from '../analysis/support.ts'
import { inspectChecked, isolateGit, rulesBrokenBy, sharedRepository } from '../support/guard.ts'
import { lacksZsh } from '../support/programs.ts'

const repository = sharedRepository()
const inZsh = { cwd: repository.path, shell: 'zsh' }
beforeAll(isolateGit)

test.for([
  ['args=(origin dev -f); git push $args', ['force-push'], []],
  ['o="origin dev -f"; git push $o', [], ['force-push']],
  ['o="origin dev -f"; git push ${=o}', ['force-push'], []],
  ['a=(-f -u); git push ${a[1]} origin dev', ['force-push'], []],
  ['=git push -f origin dev', ['force-push'], []],
  ['m="fix: a b"; git commit -m $m', [], ['commit']],
  ['echo "fix: a\\n\\nBody." | git commit -F -', [], ['commit']],
  ['git add *.txt(N) && git commit -m "fix: a"', [], ['unreadable']],
  ['for b (dev) git push -f origin $b', ['force-push'], ['unreadable']],
  ['noglob git push -f origin dev', ['force-push'], ['force-push']],
  ['nocorrect git push -f origin dev', ['force-push'], ['force-push']],
  ['repeat 2 git push -f origin dev', ['force-push'], ['force-push']],
  ["zsh -c 'args=(origin dev -f); git push $args'", ['force-push'], ['force-push']],
  ["bash -c 'args=(origin dev -f); git push $args'", [], []],
])('%s breaks %j in zsh, and %j in Bash', ([command, zsh, bash]) => {
  expect(rulesBrokenBy(command, inZsh)).toEqual(zsh)
  expect(rulesBrokenBy(command, { ...inZsh, shell: 'bash' }).filter((rule) => rule !== 'mangled-text')).toEqual(bash)
})

test.skipIf(lacksZsh)('a correction gives zsh the arguments that were meant', () => {
  const [{ fix }] = inspectChecked("a=(-f -o '=x' -o 'a b^' origin dev); git push $a", inZsh).findings
  const [{ args }] = playground('zsh').observe(fix)
  expect(args.filter((text) => !text.startsWith('--force-'))).toEqual([
    'push',
    '-o',
    '=x',
    '-o',
    'a b^',
    'origin',
    'dev',
  ])
})
