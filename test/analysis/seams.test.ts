import { describe, expect, test } from 'vitest'
import { argumentOf, display, resolve } from '../../src/analysis/index.ts'
import '../../src/syntax/load-node.ts'

const find = (source, name, options = {}) =>
  resolve(source, { cwd: '/repo', ...options }).invocations.findLast(({ program }) => program === name)

test.for([
  ['cat < .env', ['0</repo/.env']],
  ['cat >a >>b 2>&1', ['1>/repo/a', '1>>/repo/b', '2>&1']],
  ['f=log; sudo cat &>"$f"', ['1&>/repo/log']],
  ['{ cd app; cat 2>/dev/null; } >out', ['1>/repo/out', '2>/dev/null']],
  ['{ cat >inner; } >outer', ['1>/repo/inner']],
  ['{ cat | wc; } >out <in', ['0</repo/in']],
  ['exec 3>log; cat <<<text', ['3>/repo/log', '0<<<text\n']],
  ['echo >a; cat', []],
])('the redirects of cat in %s', ([source, expected]) => {
  const shown = find(source, 'cat').redirects.map(
    ({ descriptor, operator, target, path }) => descriptor + operator + display(path ?? target),
  )
  expect(shown).toEqual(expected)
})

test.for([
  ['rm *.txt', '*.txt'],
  ['rm src/**/a?.[ch]', 'src/**/a?.[ch]'],
  ['rm a?', 'a?'],
  ['rm "a*"[bc]"?"', String.raw`a\*[bc]\?`],
  ['p="*.o"; rm $p', '*.o'],
  ['rm "$DIR"/*', '…/*'],
  ['for f in src/*.ts; do rm "$f"; done', 'src/*.ts'],
  ['f() { rm "$@"; }; f *.log', '*.log'],
  ['a=(*.log); sudo rm "${a[@]}"', '*.log'],
  ['echo *.log | xargs rm', '*.log'],
  ['rm "*.txt"', undefined],
  ['rm a[', undefined],
  ['set -f; rm *.txt', undefined],
  ['rm $UNKNOWN', undefined],
])('the glob in %s', ([source, expected]) => {
  const { glob } = find(source, 'rm').args[0]
  expect(glob && display(glob)).toBe(expected)
})

describe('a script on disk', () => {
  const running = (text) => ({
    launches: ({ program, name }) =>
      program === 'deploy' ? [{ script: argumentOf(text, name), file: '/repo/deploy.sh' }] : [],
  })

  test.for([
    'true\ngit push hunter2',
    'true\nsudo env A=1 git push hunter2',
    'true\nbash -c "git push hunter2"',
    'x=hunter2\neval git push $x',
    'f() {\ngit push "$1"; }\nf hunter2',
    'true\necho hunter2 | xargs git push',
  ])('names its file and line, and marks its text: %j', (text) => {
    const git = find('ls; deploy', 'git', running(text))
    expect(git).toMatchObject({ start: 4, end: 10, fromDisk: true, origin: { file: '/repo/deploy.sh', line: 2 } })
    expect(git.args[1]).toMatchObject({ text: 'hunter2', fromDisk: true, direct: false })
  })

  test('marks what it hands back to the outer script, and nothing else', () => {
    const git = find('git push "$(deploy)"', 'git', running('echo hunter2'))
    expect(git).toMatchObject({ fromDisk: false, origin: undefined })
    expect(git.args.map((each) => [display(each), each.fromDisk])).toEqual([
      ['push', undefined],
      ['hunter2\n…', true],
    ])
  })

  test('marks its text that does not parse', () => {
    const [text] = resolve('deploy', running('true\ngit "')).unreadable
    expect(text).toMatchObject({ start: 0, end: 6, fromDisk: true, origin: { line: 2 } })
  })
})

test('`programs` does not hide what `launches` starts', () => {
  const launches = ({ program, name }) => (program === 'npm' ? [{ script: argumentOf('git push -f', name) }] : [])
  const options = { programs: new Set(['git']), launches }
  expect(find('npm run ship', 'git', options)).toBeDefined()
  expect(find('npm run ship', 'git', { ...options, launchers: new Set(['npm']) })).toBeDefined()
  expect(resolve('make ship', { ...options, launchers: new Set(['npm']) }).invocations).toEqual([])
})

test.for([
  ['a && b', 'yes'],
  ['a && x && b', 'yes'],
  ['a || exit 1; b', 'yes'],
  ['a && x || exit; b', 'yes'],
  ['set -e; a; b', 'yes'],
  ['if a; then b; fi', 'yes'],
  ['if ! a; then exit; fi; b', 'yes'],
  ['f() { a; }; f && b', 'yes'],
  ['sudo a >log && (b)', 'yes'],
  ['bash -c a && b', 'yes'],
  ['out=$(a) && b', 'yes'],
  ['a || b', 'no'],
  ['if a; then x; else b; fi', 'no'],
  ['! a && b', 'no'],
  ['a; b', 'maybe'],
  ['a && x; b', 'maybe'],
  ['a || true; b', 'maybe'],
  ['a || x && b', 'maybe'],
  ['a && x || b', 'maybe'],
  ['a | tail && b', 'maybe'],
  ['a & b', 'maybe'],
  ['echo "$(a)" && b', 'maybe'],
  ['set -e; a && x; b', 'maybe'],
  ['(set -e; a); b', 'maybe'],
  ['x && set -e; a; b', 'maybe'],
  ['set -e; f() { a; b; }; f || x', 'maybe'],
  ['(a || exit); b', 'maybe'],
])('whether a has succeeded when b starts in %s: %s', ([source, expected]) => {
  const { invocations } = resolve(source)
  const [a, b] = ['a', 'b'].map((name) => invocations.find(({ program }) => program === name))
  expect(b.succeeded(a)).toBe(expected)
})

test('`cd` counts as having succeeded only within its chain', () => {
  const [cd, inside, after] = resolve('cd app && make; ls').invocations
  expect([inside.succeeded(cd), after.succeeded(cd)]).toEqual(['yes', 'maybe'])
})
