import { expect, test } from 'vitest'
import { plain } from '../../src/report/paint.ts'
import { renderExcerpt } from '../../src/report/excerpt.ts'
import { placer } from '../../src/text/position.ts'
import { renderText } from '../../src/report/text.ts'

/** The marked words stand between « and ». */
function excerpt(marked) {
  const span = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 }
  return renderExcerpt(placer(marked.replace(/[«»]/g, ''))(span), 'red', plain).map((line) =>
    line.slice('  1 │ '.length),
  )
}

test.for([
  ['a\u200Bb; git push «-f»', 'a\u200Bb; git push -f', '             ^^'],
  ['\u1112\u1161\u11AB «-f»', '\u1112\u1161\u11AB -f', '   ^^'],
  ['git push «-f»', 'git push -f', '         ^^'],
  ['echo 你好; git push «-f»', 'echo 你好; git push -f', '                    ^^'],
  ['git commit -m «修复。» -q', 'git commit -m 修复。 -q', '              ^^^^^^'],
  ['echo 👍🏽 e\u0301 «x»', 'echo 👍🏽 e\u0301 x', '          ^'],
  ['\t«x»', '    x', '    ^'],
  ['echo \u001B[2J «x»', 'echo ␛[2J x', '          ^'],
  ['a «"b\nc"»', 'a "b', '  ^^'],
  ['a «b»\r\n', 'a b', '  ^'],
  ['a«\r»\n', 'a␍', ' ^'],
  ['if«»', 'if', '  ^'],
  [`${'a'.repeat(500)} «x» ${'b'.repeat(500)}`, `…${'a'.repeat(47)} x ${'b'.repeat(23)}…`, `${' '.repeat(49)}^`],
])('marks %j', ([marked, ...lines]) => {
  expect(excerpt(marked)).toEqual(lines)
})

const diagnostic = {
  rule: 'force-push',
  level: 'error',
  message: 'It can erase commits.',
  path: 'ci/发布.sh',
  start: { line: 12, column: 10 },
  end: { line: 12, column: 12 },
  sourceLine: 'git push -f',
  fix: 'git push --force-with-lease',
}

test('gives the place, the line, the message and the fix', () => {
  expect(renderText([diagnostic], { locale: 'en' }).split('\n')).toEqual([
    'ci/发布.sh:12:10: error [force-push]',
    ' 12 │ git push -f',
    '    │          ^^',
    '  It can erase commits.',
    '  fix: git push --force-with-lease',
  ])
})

test('draws no carets for a whole line, and gives the reason for a waiver', () => {
  const waived = { ...diagnostic, end: undefined, fix: undefined, waiver: '有意为之' }
  expect(renderText([waived], { locale: 'zh' }).split('\n')).toEqual([
    'ci/发布.sh:12:10: 错误 [force-push]',
    ' 12 │ git push -f',
    '  It can erase commits.',
    '  已豁免： 有意为之',
  ])
})
