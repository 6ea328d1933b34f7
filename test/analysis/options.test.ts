import { expect, test } from 'vitest'
import { display, lastOption, parseOptions } from '../../src/analysis/index.ts'
import { watched } from './support.ts'

const TABLE = {
  force: { short: 'f' },
  'force-with-lease': { value: 'attached' },
  message: { short: 'm', value: 'required' },
  untracked: { short: 'u', value: 'attached' },
  'no-verify': { short: 'n' },
  hidden: { short: 'xX', shortOnly: true },
} as const
const GIT = { abbreviations: true, negation: true }

const parse = (line, syntax) => parseOptions(watched(`git ${line}`)[0].args, TABLE, syntax)

function summary(line, syntax) {
  const { options, operands, unrecognized, uncertain } = parse(line, syntax)
  return [
    ...options.map(({ name, negated, value }) => `${negated ? '!' : ''}${name}${value ? `=${display(value)}` : ''}`),
    ...operands.map((each) => `<${display(each)}>`),
    ...unrecognized.map((each) => `unrecognized:${display(each)}`),
    ...uncertain.map((each) => `uncertain:${display(each)}`),
  ].join(' ')
}

test.for([
  ['a -fnX - b', GIT, 'force no-verify hidden <a> <-> <b>'],
  [
    '-fm -n -mf -m=x --message= --message --force',
    GIT,
    'force message=-n message=f message==x message= message=--force',
  ],
  [
    '-u a -uno --force-with-lease b --force-with-lease=c',
    GIT,
    'untracked untracked=no force-with-lease force-with-lease=c <a> <b>',
  ],
  ['--mess a --force-w --forc', GIT, 'message=a force-with-lease unrecognized:--forc'],
  ['--no-force --verify --no-message a --no-mess', GIT, '!force !no-verify !message !message <a>'],
  ['--hidden -zf -m', GIT, 'force message unrecognized:--hidden unrecognized:-zf'],
  ['-f -- -n --', GIT, 'force <-n> <-->'],
  ['-m"$X" --message="a$X" -m "$X"', GIT, 'message=… message=a… message=…'],
  ['"$X" "a$X" a$X "-f$X" "--$X"', GIT, 'force <…> <a…> <a…> uncertain:… uncertain:a… uncertain:-f… uncertain:--…'],
  ['--mess --no-force', {}, 'unrecognized:--mess unrecognized:--no-force'],
  ['-m=a -m= -f=false', { shortEquals: true }, 'message=a message== force=false'],
  ['-f a -n', { stopAtOperand: true }, 'force <a> <-n>'],
] as const)('%s with %j', ([line, syntax, expected]) => {
  expect(summary(line, syntax)).toBe(expected)
})

test('tells where -- stands', () => {
  expect([parse('a -- b', GIT).separator, parse('a b', GIT).separator]).toEqual([1, undefined])
})

test('the last use of an option decides', () => {
  expect(lastOption(parse('-f --no-force', GIT), 'force')).toBeUndefined()
  expect(lastOption(parse('-m a -m b', GIT), 'message').value.text).toBe('b')
})
