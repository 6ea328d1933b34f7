// Does the tree show the commands that Bash runs, and give words the values that Bash gives them?
import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { literalOf, parse, walk } from '../../src/ast.ts'
import { assertWellFormed } from './invariants.ts'
import { outline } from './outline.ts'
import { DOES_NOT_RUN, RUNS } from './samples.ts'

const bash = (script) =>
  spawnSync('bash', ['-O', 'extglob', '-c', `exec 9>&1; X() { echo RAN >&9; }\n${script}`], { encoding: 'utf8' }).stdout

function nodesOf(source, kind) {
  const script = parse(source)
  assertWellFormed(script, source)
  expect(script.errors).toEqual([])
  const nodes = []
  walk(script, (node) => void (node.kind === kind && nodes.push(node)))
  return nodes
}

test.for([...RUNS.map((source) => [source, true]), ...DOES_NOT_RUN.map((source) => [source, false])])(
  '%j runs X: %s',
  ([source, runs]) => {
    expect(bash(source).includes('RAN')).toBe(runs)
    expect(nodesOf(source, 'command').some(({ words: [name] }) => name && literalOf(name) === 'X')).toBe(runs)
  },
)

test.for([
  '<<\\E\na\\\\b \\$c\\\nE',
  '<<E\na\\\\b \\$c\\\nd\\\\\nE',
  '<<-E\n\ta\\\n\tb\n\t\tc\nE',
  "<<-'E'\n\ta\\\n\tb\nE",
])('the heredoc %j has the text that Bash gives', (heredoc) =>
  expect(literalOf(nodesOf(`cat ${heredoc}`, 'heredoc')[0])).toBe(bash(`cat ${heredoc}`)),
)

test.for([`printf %s $'\\x{2d}f'`, "echo -n `printf %s 'a\\\nb'`", 'printf %s a[1]\\\nb'])(
  'the last word of %j has the value that Bash gives',
  (source) => {
    expect(literalOf(nodesOf(source, 'word').at(-1))).toBe(bash(source))
  },
)

test('a word after stripped tabs starts at its own first character', () => {
  expect(nodesOf(': <<-E\n\t$(a\n\tb)\nE', 'word').at(-1)).toMatchObject({ text: 'b', parts: [] })
})

test.for([
  [": <<$'\\x45'\nE\nX", 'No line was found to end this heredoc'],
  [": $(cat <<E) '\n'\nE\n'\nX\n#'", 'would start in the middle'],
  ['{a[$(:)1]}>&1 X', 'Unexpected'],
  [`: <<E\n${'$(('.repeat(200)}1${'))'.repeat(200)} $(X)\nE`, 'Nested too deeply'],
])('where the parser cannot follow %j, it says so', ([source, message]) => {
  expect(bash(source)).toContain('RAN')
  expect(parse(source).errors[0].message).toContain(message)
  expect(outline(source)).toMatch(/unparsed\(text=.*X/s)
})

// No Bash 5.3 is packaged to test against, so these verdicts are recorded ones.
test.for([
  '!& X',
  'for (( $(case x in x) X;; esac);; )); do :; done',
  'echo ${ echo }; X; }',
  'x=${ { X; }}',
  'a ${ b #}\nX; }',
])('%j is read as Bash 5.3 reads it', (source) =>
  expect(nodesOf(source, 'command').map(({ words }) => words[0]?.text)).toContain('X'),
)
