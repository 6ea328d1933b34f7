import { expect, test } from 'vitest'
import { wrap } from '../../src/report/layout.ts'

test.for([
  ['one two three four', 'one two\nthree four'],
  ['use --force-with-lease now', 'use\n--force-with-lease\nnow'],
  ['此次推送会，覆盖提交。', '此次推送\n会，覆盖提\n交。'],
  ['one\n\ntwo', 'one\n\ntwo'],
])('wraps %j in ten cells', ([text, wrapped]) => {
  expect(wrap(text, 10)).toBe(wrapped)
})
