import { expect, test } from 'vitest'
import { display, endsWith, equals, mapValue, normalizePath, programOf, startsWith } from '../../src/analysis/index.ts'
import { watched } from './support.ts'

const valueOfWord = (word) => watched(`git ${word}`)[0].args[0]

test.for([
  ['abc', 'abc', 'yes', 'yes', 'yes'],
  ['abc', 'b', 'no', 'no', 'no'],
  ['"ab$X"', 'a', 'yes', 'maybe', 'no'],
  ['"a${X}c"', 'abc', 'maybe', 'maybe', 'maybe'],
  ['"a${X}a"', 'a', 'yes', 'yes', 'no'],
  ['"${X}."', 'b', 'maybe', 'no', 'no'],
])('%s against %s: starts %s, ends %s, equals %s', ([word, text, ...expected]) => {
  expect([startsWith, endsWith, equals].map((ask) => ask(valueOfWord(word), text))).toEqual(expected)
})

test('an edit keeps the gaps that it leaves, and a value without any is known', () => {
  const value = valueOfWord('" fix: a\n$X "')
  expect(display(mapValue(value, (text) => text.trim()))).toBe('fix: a\n…')
  expect(mapValue(value, (text) => text.split('\n')[0])).toEqual({ kind: 'known', text: ' fix: a' })
})

test.for([
  ['a/./b//../c/', '/r', '/r/a/c'],
  ['../../..', '/r', '/'],
  ['/c/x', '/r', '/c/x'],
  ['a\\b', '/r', '/r/a\\b'],
  ['../a', '.', '../a'],
  ['a/..', '.', '.'],
  ['/c/x', 'D:\\r', 'C:/x'],
  ['c:\\x\\..\\y', '/r', 'C:/y'],
  ['..\\..', 'd:/r', 'D:/'],
  ['/cygdrive/c', 'D:/r', 'C:/'],
  ['x', '\\\\host\\share', '//host/share/x'],
])('%s from %s is %s', ([path, from, expected]) => {
  expect(normalizePath(path, from)).toBe(expected)
})

test.for(['git', '/usr/bin/git', 'GIT', 'git.exe', 'C:\\Git\\cmd\\Git.EXE'])('%s is the program git', (name) => {
  expect(programOf(name)).toBe('git')
})
