import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { retryable } from '../../src/github/error.ts'

test('the manual lists every error code, and no other', () => {
  const page = readFileSync(new URL('../../docs/github.md', import.meta.url), 'utf8')
  const listed = [...page.matchAll(/^\| `([A-Z_]+)` \|/gm)].map(([, code]) => code)
  expect(listed.sort()).toEqual(Object.keys(retryable).sort())
})
