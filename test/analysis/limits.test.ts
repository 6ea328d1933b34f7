import { describe, expect, test } from 'vitest'
import { SHAPES } from '../../bench/inputs/growing-scripts.ts'
import { LIMITS, resolve } from '../../src/analysis/index.ts'
import { quote } from '../../src/syntax/quote.ts'
import { calls, WATCHED } from './support.ts'

const nest = (depth, [open, close], inside) => open.repeat(depth) + inside + close.repeat(depth)

describe.for([
  ['( ', ' )'],
  ['{ ', '; }'],
  ['echo "$(', ')"'],
  ['cat <(', ')'],
  ['if ok; then ', '; fi'],
  ['if ', '; then :; fi'],
  ['while ok; do ', '; done'],
  ['for x in 1 2; do ', '; done'],
  ['case $x in a) ', ';; esac'],
  ['ok && { ok | ', '; }'],
  ['env ', ''],
  ['command ', ''],
])('nested in %s…%s', (pair) => {
  test('is followed up to the limit', () => {
    const source = `f=-f; export f; ${nest(LIMITS.nesting, pair, 'git $f')}`
    expect(resolve(source).exceeded).toBeUndefined()
    expect(calls(source)).toContain('-f')
  })

  test('is refused past the limit, whatever it runs', () => {
    const { exceeded } = resolve(nest(LIMITS.nesting + 1, pair, 'ok'), { programs: WATCHED })
    expect(exceeded).toMatchObject({ name: 'nesting', maximum: 1000 })
  })
})

test.for([
  ['', ['${x:-', '}'], ''],
  ['', ['"${x[', ']}"'], ''],
  ['', ['$((1+', '))'], ''],
  ['$((', ['-(', ')'], '))'],
  ['; [[ ', ['! ( ', ' )'], ' ]]'],
])('a word nested in %s%s%s does not overflow the stack', ([before, pair, after]) => {
  const source = (depth) => `unset x; : ${before}${nest(depth, pair, '$(git a)')}${after}`
  expect(calls(source(450))).toEqual(['a'])
  for (const dialect of ['bash', 'zsh']) expect(resolve(source(20_000), { dialect }).exceeded?.name).toBe('nesting')
})

test('what is assigned or written very deep is unknown afterwards, and the rest is kept', () => {
  const source = `a=old b=kept; echo old >f; ${nest(500, ['{ ', '; }'], 'a=new; echo new >f; git $a')}; git $a $b "$(<f)"`
  expect(calls(source)).toEqual(['new', '…|kept|…'])
})

describe('in a very long script', () => {
  const filler = (statement, separator = '\n') => `${statement}${separator}`.repeat(150_000 / statement.length)
  const long = (middle) => `${filler('tool argument')}${middle}\n${filler('tool argument')}`

  test.for([
    ['lines', `${long(':')}git a`],
    ['a group', `{ ${long(':')}git a; }`],
    ['branches', `${filler('if ok; then x=1; else x=$(tool); fi').repeat(2)}git a`],
    ['a chain', `${filler('tool a', ' && ').repeat(2)}git a`],
    ['a pipeline', `git a | ${filler('tool a', ' | ').repeat(2)}tool`],
    ['a nested shell', `sh <<'E'\n${long(':')}git a\nE`],
  ])('%s that cannot run git are skimmed', ([, source]) => {
    const { invocations } = resolve(source, { programs: WATCHED })
    expect(invocations.length).toBeLessThan(500)
    expect(invocations.filter(({ program }) => program === 'git')).toHaveLength(1)
  })

  test.for([
    ['x=a', ':', 'y=b; git $x $y', 'a|b'],
    ['x=a', 'x=b', 'git $x', '…'],
    ['x=a', 'echo $x -x', 'git $x', 'a'],
    ['echo a >f', ':', 'git "$(<f)"', 'a'],
    ['echo a >m; f=m', 'echo b >$f', 'git "$(<m)"', '…'],
    [':', 'git a', ':', 'a'],
    ['Go() { git a; }', 'Go', ':', 'a'],
    [':', 'f() { echo a; }', 'git "$(f)"', 'a'],
    [':', 'cd /app', 'git "$PWD"', '/app'],
    ["echo 'git a' >s", 'sh s', ':', 'a'],
  ])('%s … %s … %s gives %s', ([first, middle, last, expected]) => {
    expect(calls(`${first}\n${long(middle)}${last}`)).toEqual([expected])
  })
})

test('uncalled functions that share helpers do not run them over and over', () => {
  const helpers = Array.from(
    { length: 12 },
    (_, nth) => `h${nth}() { ok && h${nth + 1} "$1" || h${nth + 1} "$(tool)"; }`,
  )
  const source = `${helpers.join('\n')}\n# ${'-'.repeat(20_000)}`
  expect(resolve(source, { uncalledFunctions: true }).invocations.length).toBeLessThan(4000)
})

test('follows 32 levels of eval and refuses 33', () => {
  expect(calls(`${'eval '.repeat(32)}git a`)).toEqual(['a'])
  expect(resolve(`${'eval '.repeat(33)}ok`, { programs: WATCHED }).exceeded).toMatchObject({
    name: 'shells',
    maximum: 32,
  })
})

test.for([
  "x='eval $x'; eval $x",
  "echo 'sh s; sh s' >s; sh s",
  `trap ${quote('sh -c "$0" "$0"')} 0; x='sh -c "$x"' sh -c 'eval $x'`,
])('%s ends at the limit on shells', (source) => {
  expect(resolve(source).exceeded?.name).toBe('shells')
})

test('keeps what it found before a limit, and points at the statement', () => {
  const source = `git a\n${'eval '.repeat(40)}ok`
  expect(calls(source)).toEqual(['a'])
  expect(resolve(source).exceeded).toMatchObject({ start: 6, end: source.length })
})

test('reads a message at the size limit, and refuses one character more', () => {
  const around = (body) => `git "$(cat <<'E'\n${body}\nE\n)"`
  const body = 'x'.repeat(LIMITS.size - around('').length)
  expect(calls(around(body))[0].length).toBe(body.length)
  expect(resolve(around(`${body}x`), { programs: WATCHED }).exceeded).toMatchObject({
    name: 'size',
    maximum: LIMITS.size,
  })
})

test('refuses calls that multiply and all differ', () => {
  const functions = Array.from({ length: 40 }, (_, nth) => `f${nth}() { f${nth + 1} a$1; f${nth + 1} b$1; }`)
  expect(resolve(`${functions.join('\n')}\nf0`).exceeded?.name).toBe('work')
})

test.for(['a=(1 2); run x' + '${^a}'.repeat(30), `run ${'(a|b)'.repeat(15)}`, `a=(1); ${'a=($a $a); '.repeat(60)}`])(
  'zsh: %s multiplies, and leaves later commands exact',
  (source) => expect(calls(`${source}\ngit -f`, { dialect: 'zsh' })).toEqual(['-f']),
)

test('zsh: a word that the scanner would read over and over is refused', () => {
  expect(resolve(`run ${'$=a'.repeat(100_000)}`, { dialect: 'zsh' }).exceeded?.name).toBe('nesting')
})

test('an expansion of 10,000 words is known, and a longer one is not', () => {
  expect(calls('git {1..10000}')[0].endsWith('|9999|10000')).toBe(true)
  expect(calls('git {1..10001}')).toEqual(['…'])
})

// The limit on work is linear in the source, so staying under it shows linear time without a clock.
test.for(Object.keys(SHAPES))('%s stays within the limit on work, and leaves later commands exact', (shape) => {
  const { invocations, exceeded } = resolve(`${SHAPES[shape](1500)}\nfor flag in -v -f; do git $flag; done`, {
    cwd: '/',
  })
  expect(exceeded).toBeUndefined()
  expect(invocations.findLast(({ program }) => program === 'git').args[0].text).toBe('-f')
})
