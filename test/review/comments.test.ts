import { expect, test } from 'vitest'
import { diagnosticsOf } from '../../src/review/gate/render.ts'
import { NO_EVIDENCE } from '../../src/review/gate/report.ts'
import { idsIn, inlineComment } from '../../src/review/post/comments.ts'

const PATCHES = new Map([
  ['a.js', '@@ -8,6 +10,7 @@ function f() {\n+@@ -1,99 +1,99 @@\n@@ -40 +43 @@'],
  ['large.js', undefined],
])

const FINDING = { fingerprint: 'f1', file: 'a.js', side: 'after', anchor: 'x', kind: 'state', severity: 'important' }

function commentOn(fields) {
  const finding = { ...FINDING, message: 'It goes wrong.', ...fields }
  return inlineComment(finding, diagnosticsOf({ ...NO_EVIDENCE, open: [finding] }, 'en')[0], PATCHES, 'en')
}

test.for([
  ['the last line of a hunk', { line: 16 }, 'a.js RIGHT 16'],
  ['the line after a hunk', { line: 17 }, undefined],
  ['a hunk of one line', { line: 43 }, 'a.js RIGHT 43'],
  ['a removed line', { line: 8, side: 'before' }, 'a.js LEFT 8'],
  ['a file whose patch GitHub leaves out', { line: 1, file: 'large.js' }, undefined],
  [
    'another file, with its cause in a hunk',
    { line: 1, file: 'b.js', introducedBy: { ...FINDING, line: 12 } },
    'a.js RIGHT 12',
  ],
])('a finding on %s', ([, fields, place]) => {
  const comment = commentOn(fields)
  expect(comment && `${comment.path} ${comment.side} ${comment.line}`).toBe(place)
})

test.for([
  ['a fix that leaves its hunk is only shown', { endLine: 17, text: 'y' }, /lines 16.17:\n\n```\ny\n```/],
  ['a fix with a fence in it gets a longer one', { endLine: 16, text: '```' }, /````suggestion\n```\n````/],
  ['an empty fix removes the line', { endLine: 16, text: '' }, /```suggestion\n```/],
])('%s', ([, suggestion, body]) => {
  expect(commentOn({ line: 16, suggestion: { startLine: 16, ...suggestion } }).body).toMatch(body)
})

test('a comment names every report of its defect', () => {
  const related = [{ fingerprint: 'f2', file: 'a.js', line: 11, kind: 'security', message: 'So does this.' }]
  expect(idsIn(commentOn({ line: 10, related }).body)).toEqual(['f1', 'f2'])
})
