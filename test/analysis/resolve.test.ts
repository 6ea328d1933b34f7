import { describe, expect, test, vi } from 'vitest'
import { argumentOf, display, resolve, templateOf, valueOf } from '../../src/analysis/index.ts'
import { calls, WATCHED, watched } from './support.ts'

const textAt = (source, { start, end }) => source.slice(start, end)

describe('spans', () => {
  test.for([
    ['a && git push -f', 'git push -f', '-f', true],
    ['x=-f; git push $x', 'git push $x', '$x', true],
    ['git {push,-f}', 'git {push,-f}', '{push,-f}', false],
    ['sudo -u me git push "-f"', 'git push "-f"', '"-f"', true],
    ['f() { git push "$@"; }; f -f', 'git push "$@"', '"$@"', true],
    ["sh -c 'a; git push -f'", 'git push -f', '-f', false],
    ['bash <<E\na\ngit push -f\nE', 'git push -f', '-f', false],
    ["echo 'git push -f' >s; sh s", 'git push -f', '-f', false],
    ['x=-f; eval "git push $x"', '"git push $x"', '"git push $x"', false],
  ] as const)('%s', ([source, command, word, direct]) => {
    const [call] = watched(source)
    const last = call.args.at(-1)
    expect([textAt(source, call), textAt(source, last), last.direct]).toEqual([command, word, direct])
  })
})

test('tells one unknown argument from any number of them', () => {
  const [{ args }] = watched('git "a${X}b" $X "$@" "$*"')
  expect(args.map(({ spread }) => spread)).toEqual([false, true, true, false])
  expect(args[0]).toMatchObject({ kind: 'unknown', prefix: 'a', suffix: 'b' })
})

test('an unknown directory equals itself and no other', () => {
  const directories = watched('d=$(mktemp -d); cd "$d"; git a; cd "$(mktemp -d)"; git b; cd "$d/x/.."; git c')
  const [first, second, third] = directories.map(({ cwd }) => templateOf(cwd))
  expect(third).toBe(first)
  expect(second).not.toBe(first)
})

test('lists wrappers as parents, and a name that is unknown with no program', () => {
  const { invocations } = resolve('sudo sh -c \'"$X" a\'')
  expect(invocations.map(({ program, parent }) => [program, parent?.program])).toEqual([
    ['sudo', undefined],
    ['sh', 'sudo'],
    [undefined, 'sh'],
  ])
})

test.for([
  ['a; b; git', ['b', 'a']],
  ['a && b && git', ['b', 'a']],
  ['a || b; git', ['a']],
  ['if a; then b; else c; fi; git', ['a']],
  ['a; (b); c | d; git', ['d', 'c', 'b', 'a']],
  ['while a; do b; done; git', ['a']],
  ['a || exit; b || exit; git', ['b', 'a']],
] as const)('%s has certainly started %j', ([source, expected]) => {
  const names = []
  for (let call = watched(source)[0].previous; call; call = call.previous) names.push(call.program)
  expect(names).toEqual(expected)
})

test('gives the environment and the written files of its own moment', () => {
  const [call] = watched('export A=1; B=2; ok && export C=3; >f; D=4 git; export A=5 E=6; >g')
  expect(call.envNames().map((name) => [name, ...call.env(name).map(display)])).toEqual([
    ['A', '1'],
    ['C', '3'],
    ['D', '4'],
  ])
  expect(call.writtenFiles().map(display)).toEqual(['/repo/f'])
})

test('gives the files written since an earlier invocation', () => {
  const [first, second] = watched('>a; git; >b; >b; git; >c')
  expect(second.writtenFiles(first).map(display)).toEqual(['/repo/b'])
})

test('a loop that makes a new file or pipe on each pass still needs only a few', () => {
  const { invocations } = resolve('for f in $X; do while read -r l; do rm "$(tool)"; done < <(tool); done')
  expect(invocations.length).toBeLessThan(20)
})

describe('files on disk', () => {
  const disk = { '/repo/m': 'fix: a\n\nbody\n', '/repo/flags': '-u  -f\n', '/repo/s': 'git from-disk\n' }
  const readFile = (path) => disk[path]

  test.for([
    ['git "$(cat m)"', 'fix: a\n\nbody'],
    ['x=$(<m); git "${x%%:*}"', 'fix'],
    ['git "$(head -1 m | tr a b)."', 'fix: b.'],
    ['read -r x <m; git "$x"', 'fix: a'],
    ['git $(cat flags) x', '-u|-f|x'],
    ['xargs git <flags', '-u|-f'],
    ['cd app; git "$(cat ../flags)"', '-u  -f'],
  ])('%s is read, and marked as from the disk', ([source, expected]) => {
    expect(calls(source, { readFile })).toEqual([expected])
    expect(watched(source, { readFile })[0].args[0].fromDisk).toBe(true)
  })

  test.for([
    ['git m', 'fix: a\n\nbody\n'],
    ['echo new >m; git m', 'new\n'],
    ['echo more >>m; git m', 'fix: a\n\nbody\nmore\n'],
    ['ok && echo new >m; git m', 'fix: a\n\nbody\n', 'new\n'],
    ['git m; echo later >m', 'fix: a\n\nbody\n'],
    ['git missing', '…'],
    ['rm m; git m', '…'],
    ['tool >m; git m', '…\n'],
    ['tool --output=./m; git m', '…'],
    ['python3 - <<E\nopen("m", "w")\nE\ngit m', '…'],
    ['tool m; echo new >m; git m', 'new\n'],
    ['echo new >"$X"; git m', '…'],
    ['for f in m*; do echo new >$f; done; git m', '…'],
    ['echo old >m.txt; tool *.txt; git m.txt', '…'],
    ['echo old >m.txt; sed -i s/o/b/ *.txt; git m.txt', '…'],
    ['echo a >"$X"; echo new >m; git m', 'new\n'],
    ['echo new >m; echo a >"$X.log" >"$(mktemp)" >"$(mktemp -d)/m"; rm "$X"; tool "$X" *.ts; git m', 'new\n'],
    ['f=$(mktemp); echo new >"$f"; echo a >"$X"; git "$f"', 'new\n'],
    ['tool other; git m', 'fix: a\n\nbody\n'],
    ['tool; echo more >>missing; git missing', '…more\n'],
  ])('after %j the file may hold what is listed', ([source, ...expected]) => {
    const [call] = watched(source, { readFile })
    expect(call.readFile(call.args[0]).map(display)).toEqual(expected)
  })

  test.for([
    'cat m | xargs rm; x=$(<m); echo $x >>flags',
    'bash s; . s; cat s | sh; eval "$(cat s)"',
    'git "$(cat m)"',
  ])('%s opens nothing by itself', (source) => {
    const spy = vi.fn(readFile)
    resolve(source, { cwd: '/repo', readFile: spy })
    expect(spy).not.toHaveBeenCalled()
  })
})

test.for([
  ['git a\ngit "b', 'git "b'],
  ["sh -c 'git \"b'", 'git "b'],
  ['echo `git "b`', 'git "b'],
])('%j has unreadable text', ([source, text]) => {
  const { unreadable } = resolve(source, { programs: WATCHED })
  expect(unreadable.map((each) => [each.text, textAt(source, each)])).toEqual([[text, text]])
})

test('runs what the caller says a program launches, in its context', () => {
  const launches = ({ program, args }) =>
    program === 'tool'
      ? [
          { script: args[0], args: [args[1]], cwd: valueOf('app'), env: { B: valueOf('2') } },
          { argv: [argumentOf('gh', args[0])] },
        ]
      : []
  const [first, second] = watched("A=1 tool 'git $A $B $1' 3", { launches, programs: undefined })
  expect([first.args.map(display), display(first.cwd), first.parent.program]).toEqual([
    ['1', '2', '3'],
    '/repo/app',
    'tool',
  ])
  expect(second.program).toBe('gh')
})

test('asks the caller for output only where it is used', () => {
  const outputOf = vi.fn(() => 'main\n')
  expect(calls('tool; git "$(tool)"', { outputOf })).toEqual(['main'])
  expect(outputOf).toHaveBeenCalledOnce()
})

test('can run the functions that a library never calls', () => {
  const source = 'f() { git "$1"; }; g() { git "g$1"; }; f a'
  expect(calls(source, { uncalledFunctions: true })).toEqual(['a', 'g…'])
})

test.for([
  'ls -la src/*.ts | head -5 && echo "git push -f" >notes',
  'for f in $(ls); do wc -l "$f"; done',
  'timeout 5 npm test 2>&1',
  'find "$dir" -name "*.ts" -exec grep -l git {} + | xargs -n 1 wc',
  "cat >s <<'E'\ngit push -f\nE",
  './configure >/dev/null 2>&1',
])('%s is screened out without being interpreted', (source) => {
  expect(resolve(source, { programs: WATCHED }).invocations).toEqual([])
  expect(resolve(source).invocations).not.toEqual([])
})

test('a substitution is followed once, however many texts it may print', () => {
  const { invocations } = resolve('x=a; ok && x=b; ok && x=c; y=$(echo $x); git $y')
  const shown = invocations
    .filter(({ program }) => program !== 'ok')
    .map(({ program, args }) => `${program} ${display(args[0])}`)
  expect(shown).toEqual(['echo a', 'echo b', 'echo c', 'git a', 'git b', 'git c'])
})

test('the body of a branch is followed once, with the values that pass its test', () => {
  for (const branch of ['if [ $x != c ]; then git once; git $x; fi', 'case $x in a|b) git once; git $x; esac']) {
    const args = watched(`x=a; ok && x=b; ok && x=c; ${branch}`).map((call) => display(call.args[0]))
    expect(args).toEqual(['once', 'a', 'b'])
  }
})
