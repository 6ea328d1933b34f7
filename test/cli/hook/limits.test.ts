import { expect, test } from 'vitest'
import { finishBy } from '../../../src/cli/hook/limits.ts'

test('work that never ends is stopped at the deadline', () => {
  function spin() {
    for (;;);
  }
  expect(() => finishBy(Date.now(), spin)).toThrow('it took too long')
})

test('work that ends gives its own result or error', () => {
  const later = Date.now() + 60_000
  expect(finishBy(later, () => 'done')).toBe('done')
  expect(() => finishBy(later, () => JSON.parse('{'))).toThrow(SyntaxError)
})
