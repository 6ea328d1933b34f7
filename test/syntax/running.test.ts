// Does the tree show the commands that Bash runs, and give words the values that Bash gives them?
import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { literalOf, parse, walk } from '../../src/ast.ts'
import { assertWellFormed } from './invariants.ts'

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

const RUNS = [
  ': <<\\E\na\\\nE\nX',
  ': <<-\\E\na\\\n\tE\nX',
  ': <<E\nE\\\n\nX',
  ': <<-E\n\\\n\tE\nX',
  ': <<\\\nE\n$(X)\nE',
  ': <<${a:-"b"}\n$(X)\n${a:-"b"}',
  ': <<$[1 + 2]\n$[1 + 2]\nX',
  ': <<@(a|b)\n@(a|b)\nX',
  ": <<$'E'\nE\nX",
  `: "\${x:-'$(X)'}"`,
  `: "\${x:-\${y='\`X\`'}}"`,
  ": <<E\n${x-'$(X)'}\nE",
  "(( '$(X)' ))",
  "(( 1 2 '$(X)' ))",
  "a['$(X)']=1",
  ": ${a['$(X)']}",
  "x=abc; : ${x:'$(X)'}",
  ': $(( $(case a in (a) X;; esac) 1 ))',
  '>&-X',
  '2<&- X',
  '{a[1]}>&1 X',
  'a[1]\\\n=1 X',
  'a+\\\n=1 X',
  'a[1]+\\\n=1 X',
  'a=\\\n(1); X',
  ': @(<(X)); wait',
  '[[ a =~ (<(X)) ]]; wait',
  ": `: # \\\n'\nX #'`",
  ": <<E\n$(: <<'F'\nF\\\n\nX\nF\n)\nE",
  'X; declare -a a[$i]=(1)',
]
const DOES_NOT_RUN = [
  ': <<\\E\n$(X)\nE',
  ': <<-\\E\n\t`X`\n\tE',
  ': <<E\\F\n$(X)\nEF',
  ': <<E\n\\$(X)\nE',
  ': <<E\na\\\nE\nX\nE',
  ": ${x:-'$(X)'}",
  `x=a; : "\${x#'$(X)'}"`,
  `: "$(: \${x:-'$(X)'})"`,
  ": $(( $(: '$(X)') 1 ))",
  ': <<$(X)\n$(X)',
  "for ((i=0; i<1; i++)); do : '$(X)' ${y:-'$(X)'}; done",
  "((1)) >/dev/null${y:+'$(X)'}",
  ': # \\\n: X',
]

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
  [`: <<E\n${'$(('.repeat(200)}1${'))'.repeat(200)} $(X)\nE`, 'Nested too deeply'],
])('where the parser cannot follow %j, it says so', ([source, message]) => {
  expect(parse(source).errors[0].message).toContain(message)
})
