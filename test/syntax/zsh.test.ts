import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from '../../src/ast.ts'
import { mutated } from '../support/mutate.ts'
import { lacksZsh } from '../support/programs.ts'
import { assertWellFormed } from './invariants.ts'
import { SAMPLES } from './samples.ts'

const parseZsh = (source) => parse(source, { dialect: 'zsh' })
const accepts = (source) => parseZsh(source).errors.length === 0
const zshAccepts = (source) => spawnSync('zsh', ['-f', '-n', '-c', '--', source]).status === 0

// oxfmt-ignore
const WORDS = [
  'a', '"$a"', "'b c'", '$a[1]', '"$a[2,-1]"', '$#a', '$=a', 'x$~a', '$a:t:r', '${=a}', '${+a}', '${(j:,:)a}', '${(s:):)a}',
  '${(@f)"$(b)"}', '${${a%x}:u}', '${#${a}}', '${a:#b*}', '${a[(i)b]}', '${:-a}', '*.txt(N)', '**/*(.om[1])', '(a|b).c',
  '"$a"/*(/)', 'a<1-9>', '=(b)', '<(b)', '=b', '{a,"b"}', '{a,b(N)}', '{1..$(b c)}', '@{u}', '{}', '$(for f (a) b)', '`repeat 2 b`',
]
// oxfmt-ignore
const FORMS = [
  'b W W', 'a=(W W)', 'b W >! c', 'b W >>| c 2>&1', 'b &>| c', '[[ a == (a|b)* && 1 == <-> ]]', 'S && S', 'S || S', 'b W | S',
  'for f (W W) S', 'for f (W) { L }', 'for k v in W W; do L; done', 'for f in W; S', 'for ((i = 0; i < 2; i++)) { L }',
  'foreach f (W)\nL\nend', 'repeat 2 S', 'repeat 2 { L }', 'repeat 2; do L; done', 'if [[ -n a ]] { L } else { L }',
  'if (( a )) { L } elif [[ b ]] { L }', 'if L; then L; fi', 'if b; then fi', 'while (( a )) { L }', 'while L; do done',
  '{ L }', '{ L; } always { L }', '{b a}', '{ }', '( L )', '() { L } W', 'function { L }', 'f() { L }', 'f() b W',
  'case W in (a|b)*) L;| (c) L;; *) ;; esac', 'case a { a) L;; }', 'case a; in a) L;; esac', 'function () { L }',
]

const { script } = fc.letrec((tie) => ({
  statement: fc.oneof(
    { maxDepth: 3, depthSize: 'max' },
    fc.constantFrom(...WORDS).map((word) => `b ${word}`),
    ...FORMS.map((form) => {
      const holes = { W: fc.constantFrom(...WORDS), S: tie('statement'), L: tie('script') }
      return fc
        .tuple(...form.split(/\b([WSL])\b/).map((piece) => holes[piece] ?? fc.constant(piece)))
        .map((all) => all.join(''))
    }),
  ),
  script: fc.oneof(
    { maxDepth: 2 },
    tie('statement'),
    fc
      .tuple(tie('statement'), fc.constantFrom('; ', '\n', ' &! ', '; ; ', ' # c\n'), tie('statement'))
      .map((all) => all.join('')),
  ),
}))

test.skipIf(lacksZsh)('reads what zsh reads, however its forms are nested', () => {
  const property = fc.property(script, (source) => {
    fc.pre(zshAccepts(source))
    expect(parseZsh(source).errors).toEqual([])
  })
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: 400, maxSkipsPerRun: 1 })
})

test.for(SAMPLES.filter(zshAccepts))('reads %j, which both shells accept', (source) => {
  expect(parseZsh(source).errors).toEqual([])
})

test
  .skipIf(lacksZsh)
  .for([
    'echo }',
    'echo a}',
    'echo a()',
    '{ a',
    'for f (a b',
    'if a; { b }',
    'repeat',
    'a | ',
    '{ a } always',
    'b $(a',
  ])('refuses %j, as zsh does', (source) => expect([accepts(source), zshAccepts(source)]).toEqual([false, false]))

test.for(['for f (a) b', 'b *(N) =(c)', '{ a }', '() { a; }', 'if [[ a ]] { b; }'])(
  'Bash still refuses %j',
  (source) => {
    expect(parseZsh(source).errors).toEqual([])
    expect(parse(source).errors).not.toEqual([])
  },
)

test('gives a well-formed tree for damaged scripts', () => {
  const property = fc.property(mutated(fc.sample(script, { seed: 1, numRuns: 200 })), (source) =>
    assertWellFormed(parseZsh(source), source),
  )
  fc.assert(property, { seed: 2, numRuns: 4000 })
})

test.for([
  ['$a[2]', { name: 'a', index: { text: '2' } }],
  ['$#a', { name: 'a', prefix: '#' }],
  ['$=a', { name: 'a', flags: '=' }],
  ['$a:t:r', { name: 'a', operator: ':', operand: { text: 't:r' } }],
  ['${(s:/:)=a#x}', { name: 'a', flags: '(s:/:)=', operator: '#' }],
  ['${#${a}}', { name: '', prefix: '#', subject: { name: 'a' } }],
])('%s is one parameter', ([word, parameter]) => {
  expect(parseZsh(`b ${word}`).body[0].words[1].parts).toMatchObject([{ kind: 'parameter', ...parameter }])
})

test('a flag that a NUL delimits does not run past the end of the text', () => {
  assertWellFormed(parseZsh('b ${(j\0a'), 'b ${(j\0a')
})

test('the body of a short loop is one chain', () => {
  expect(parseZsh('for f (a b) c && d; e').body).toMatchObject([
    { kind: 'for', items: [{ text: 'a' }, { text: 'b' }], body: [{ kind: 'and-or' }] },
    { kind: 'command' },
  ])
})
