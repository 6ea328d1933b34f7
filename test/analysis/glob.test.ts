import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { globMatcher } from '../../src/analysis/glob.ts'

const FILES = '.env a.env a.txt B.txt 1.txt ].txt a/b a/xb a/.h/b a/c/b a/c/d/b ab/b'.split(' ')
const PATTERNS = String.raw`*.env .e* ?.txt [[:alpha:]].txt [![:digit:]].txt [^a-z].txt []].txt [[:upper:][:digit:]].txt
  [[:graph:]].txt \a.tx? a/**/b **/b a/*b */b a*/*/b a/.*/b a?b a/[!a]b`.split(/\s+/)

const cwd = mkdtempSync(join(tmpdir(), 'gitkeel-glob-'))
afterAll(() => rmSync(cwd, { recursive: true }))
for (const file of FILES) {
  mkdirSync(dirname(join(cwd, file)), { recursive: true })
  writeFileSync(join(cwd, file), '')
}
const env = { PATH: process.env.PATH, LC_ALL: 'C' }
const lines = (program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })
    .split('\n')
    .filter(Boolean)
    .sort()
lines('git', 'init', '-q')

test.for(PATTERNS)('%s picks what git and Bash pick', (pattern) => {
  const picked = (mode) => FILES.filter(globMatcher(pattern, mode)).sort()
  expect(picked('text')).toEqual(lines('git', 'ls-files', '-o', pattern))
  expect(picked('path')).toEqual(lines('git', 'ls-files', '-o', `:(glob)${pattern}`))
  const listing = `for f in ${pattern}; do if [[ -f $f ]]; then echo "$f"; fi; done`
  expect(picked('files')).toEqual(lines('bash', '-O', 'globstar', '-c', listing))
})

test.for(['text', 'path'])('many stars do not make it backtrack in %s mode', (mode) => {
  expect(globMatcher(`${'*a'.repeat(50)}b`, mode)('a'.repeat(20_000))).toBe(false)
})
