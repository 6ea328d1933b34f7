import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { argumentOf, resolve } from '../../src/analysis/index.ts'
import '../../src/syntax/load-node.ts'
import { mutated } from '../support/mutate.ts'
import { WATCHED } from './support.ts'

const FIXTURES = new URL('fixtures/', import.meta.url)
const fixtures = readdirSync(FIXTURES)
  .flatMap((name) => readFileSync(new URL(name, FIXTURES), 'utf8').split('\n'))
  .map((line) => line.replaceAll('⏎', '\n'))

// The prefilter decides only on scripts that never start git by name, so these hide it from a look at the names.
// oxfmt-ignore
const PIECES = [
  'ls', 'echo git', 'x=git', '$x', 'ship', 'echo git >f', 'echo git | tee f', "cat >f <<'E'\ngit\nE", "cat >f <<'E'\nls\nE",
  'cat >f <<E\n$x\nE', 'cp f g', 'mv f g', 'sed -i s/ls/git/ f', 'sh f', 'sh g', './f', 'f', 'chmod +x f', '. f', 'sh <f',
  'echo git | sh', 'echo git | sh /dev/stdin', 'sh <(echo git)', 'env ls', 'env ./f', 'env "$x"', 'sudo ship', 'env -S git',
  'timeout 1 sh f', 'echo git | xargs env', 'echo git | xargs -I{} {}', 'ls | xargs wc', 'find . -exec git {} +',
  'find . -exec {} +', 'find . -exec sh f +', 'find . -name x', 'cat() { echo git; }', 'ls() { ship; }', 'g*t', '{git,a}',
  'echo "$(ship)"', 'cd app', 'uv run git', 'mise x -- git', 'watch git', 'exec 3>f', 'echo git >&3', 'GIT', 'a/git.exe',
]

const pieced = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }).map((lines) => lines.join('\n'))

const options = {
  cwd: '/repo',
  launchers: new Set(['ship']),
  launches: ({ program, name }) => (program === 'ship' ? [{ script: argumentOf('git push', name) }] : []),
}

/** All that a caller who asks about git and gh is promised. */
function findings(source, programs) {
  const { invocations, unreadable, exceeded } = resolve(source, { ...options, programs })
  const wanted = invocations.filter(({ program }) => program === undefined || WATCHED.has(program))
  return { wanted: JSON.stringify(wanted), unreadable, exceeded }
}

test.for([
  ['pieced-together', pieced],
  ['damaged', mutated([...fixtures.map((line) => line.replaceAll('git', 'tool')), ...PIECES])],
])('the prefilter changes nothing that is found in %s scripts', ([, scripts]) => {
  let skipped = 0
  const property = fc.property(scripts, (source) => {
    expect(findings(source, WATCHED)).toEqual(findings(source, undefined))
    if (resolve(source, { ...options, programs: WATCHED }).invocations.length === 0) skipped++
  })
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: 5000 })
  expect(skipped).toBeGreaterThan(250)
})
