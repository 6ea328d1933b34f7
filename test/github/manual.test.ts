import { expect, test } from 'vitest'
import { ERROR_CODES } from '../../src/github/error.ts'
import { readPage } from '../support/manual.ts'

test('the manual lists every error code, and no other', () => {
  const page = readPage('docs/github.md')
  const listed = [...page.matchAll(/^\| `([A-Z_]+)` \|/gm)].map(([, code]) => code)
  expect(listed.sort()).toEqual(ERROR_CODES.toSorted())
})
