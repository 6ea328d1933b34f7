import { expect, test } from 'vitest'
import { isIncomplete, listCommands, parse } from '../../src/ast.ts'
import { bashAccepts } from '../support/bash-verdict.ts'
import { outline } from './outline.ts'

test.for([
  ['echo "a', '"', `Unclosed '"': expected '"' before the end of the input`],
  ["echo 'a", "'", `Unclosed "'": expected "'" before the end of the input`],
  ['echo `a', '`', 'Unclosed "`": expected "`" before the end of the input'],
  ['echo $(a', '$(', 'Unclosed "$(": expected ")" before the end of the input'],
  ['echo ${a', '${', 'Unclosed "${": expected "}" before the end of the input'],
  ['echo $((1', '$((', 'Unclosed "$((": expected "))" before the end of the input'],
  ['((1', '(', 'Unclosed "(": expected "))" before the end of the input'],
  ['{ a }', '{', 'Unclosed "{": expected "}" before the end of the input'],
  ['if a; then b', 'if', 'Unclosed "if": expected "fi" before the end of the input'],
  ['case a in (b) c', 'case', 'Unclosed "case": expected "esac" before the end of the input'],
  ['if a; b; fi', 'fi', 'Unexpected "fi": expected "then" to go with "if"'],
  ['while a; do b; fi', 'fi', 'Unexpected "fi": expected "done" to go with "while"'],
  ['{ (a) b; }', 'b', 'Unexpected "b": expected "}" to go with "{"'],
  ['[[ a b ]]', 'b', 'Unexpected "b": expected a test operator or "]]"'],
  ['[[ -f ]]', ']]', 'Unexpected "]]": expected an operand'],
  ['a |', '', 'Unexpected end of the input: expected a command'],
  ['a | ! b', '!', 'Unexpected "!": expected a command'],
  ['a >\n', '\n', 'Unexpected end of the line: expected a word'],
  ['a >2>b', '2', 'Unexpected "2": expected a word'],
  ['fi', 'fi', 'Unexpected "fi": expected a command'],
  ['a ;; b', ';;', 'Unexpected ";;": expected a word or the end of the command'],
  ['ls a=(b)', '(', 'Unexpected "(": expected a word or the end of the command'],
  ['f() a', 'a', 'Unexpected "a": expected a compound command, such as { ...; }'],
  ['for ((a;b)); do c; done', ')', 'Unexpected ")": expected three clauses between ";"'],
])('%j is refused at %j', ([source, place, message]) => {
  const errors = parse(source).errors.map((error) => [source.slice(error.start, error.end), error.message])
  expect(errors).toEqual([[place, message]])
  expect(bashAccepts(source)).toBe(false)
})

test.for([
  ['a\nb )\ngit push', '<a>; unparsed(text=b )); <git><push>'],
  ['a; b; )\nc', 'unparsed(text=a; b; )); <c>'],
  ['a\nif b; then\n  c | | d\ne', '<a>; unparsed(text=if b; then\n  c | | d); <e>'],
  ['a\necho "b\nc', '<a>; unparsed(text=echo "b\nc)'],
  [')\n)\na', 'unparsed(text=)); unparsed(text=)); <a>'],
])('the lines around the fault in %j are kept', ([source, tree]) => {
  expect(outline(source)).toBe(tree)
})

test.for([
  ['f() {\n  a\n  if b; then\n    c\n}\nd', 'function command', 'a b c d', ['"fi" to go with "if"']],
  ['f() { if a; then b; else c; }', 'function', 'a b c', ['"fi" to go with "else"']],
  ['for x in y; do while a; do b; done\nc', 'for', 'a b c', ['Unclosed "for"']],
  ['case a in b) if c; then d ;; e) f ;; esac; g', 'case command', 'c d f g', ['"fi" to go with "if"']],
  ['if a; then { for x; do b\nelse c; fi', 'if', 'a b c', ['"done" to go with "for"', '"}" to go with "{"']],
  ['x=$(case a in b) c ;; d) e; ) f', 'command', 'f c e', ['"esac" to go with "case"']],
  ['f() { a; fi; }', 'unparsed', '', ['Unexpected "fi"']],
])('a closer that %j lacks costs no other node', ([source, kinds, names, messages]) => {
  const { body, errors } = parse(source)
  expect(body.map(({ kind }) => kind).join(' ')).toBe(kinds)
  expect(
    listCommands(source)
      .map(({ words }) => words[0])
      .join(' '),
  ).toBe(names)
  expect(errors.map(({ message }) => message)).toEqual(messages.map((text) => expect.stringContaining(text)))
  expect(parse(source, { strict: true }).body[0].kind).toBe('unparsed')
})

test.for([
  ['a | | b', 'unexpected-token', false],
  ['fi\nif a; then', 'unexpected-token', false],
  ['a &&', 'unexpected-end', true],
  ['f()\n', 'unexpected-end', true],
  ['echo "a', 'unclosed', true],
  ['f() { if a; then b\n', 'unclosed', true],
  ['cat <<E\na\n', undefined, true],
  ['cat <<E\na\nE', undefined, false],
  ['a \\\n', undefined, true],
  ['a \\\\', undefined, false],
  ['a # \\\n', undefined, false],
  ['', undefined, false],
])('%j has the code %s, and is incomplete: %s', ([source, code, incomplete]) => {
  expect([parse(source).errors[0]?.code, isIncomplete(source)]).toEqual([code, incomplete])
})

test('a faulty line takes its heredocs and comments with it, and no others', () => {
  const script = parse('cat <<A # one\na\nA\n{ cat <<B # two\nb\nB\n)\ncat <<C\nc\nC\n')
  expect(script.comments.map(({ text }) => text)).toEqual(['# one'])
  expect(script.body).toMatchObject([
    { redirects: [{ heredoc: { parts: [{ value: 'a\n' }] } }] },
    { kind: 'unparsed' },
    { redirects: [{ heredoc: { parts: [{ value: 'c\n' }] } }] },
  ])
})

test.for(['echo `if`', 'cat <<E\n$(if\nE', 'echo ${a b}', '((1 +))', 'echo $((a)b)'])(
  'Bash finds the fault in %j only when it runs it, so it is no error',
  (source) => {
    expect(parse(source).errors).toEqual([])
    expect(outline(source)).toContain('unparsed(')
    expect(bashAccepts(source)).toBe(true)
  },
)

test('anything but a string is refused by name', () => {
  expect(() => parse(undefined)).toThrow('parse() takes a string, but was given undefined.')
})
