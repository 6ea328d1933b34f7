import { expect, test } from 'vitest'
import { valueOf } from '../../src/analysis/index.ts'
import { selector } from '../../src/git/pathspec.ts'
import { matchesWildcard } from '../../src/git/wildcard.ts'
import { createRepository } from '../support/repository.ts'

const FILES = ['a.txt', 'B.md', 'app/[id].ts', 'app/b.js', 'app/deep/c.js', 'apple/d.js', '新/文件.txt']

const PATHSPECS = [
  '.',
  '..',
  'b.js',
  'deep',
  'deep/',
  './deep/../b.js',
  '../ap',
  '../app*',
  '*.js',
  '../*.txt',
  '?.js',
  '[a-c].js',
  '[!b].js',
  '[id].ts',
  ':/',
  ':/a.txt',
  ':(top)新',
  ':(icase,top)b.MD',
  ':(literal)*.js',
  ':(glob)**/*.js',
  '. :!deep',
  ':/ :^*.js',
  '.. :(exclude,top)app',
]

test('pathspecs select what git selects', () => {
  const { path, git } = createRepository(Object.fromEntries(FILES.map((file) => [file, ''])))
  for (const words of PATHSPECS.map((text) => text.split(' '))) {
    const expected = git('-C', 'app', 'ls-files', '-z', '--full-name', '--', ...words)
      .split('\0')
      .filter(Boolean)
    const selected = FILES.filter(selector(words.map(valueOf), `${path}/app`, path))
    expect(selected.sort(), words.join(' ')).toEqual(expected.sort())
  }
})

test('a pattern of many stars does not backtrack for ever', () => {
  expect(matchesWildcard(`${'*a'.repeat(100)}b`, 'a'.repeat(1000))).toBe(false)
})
