import { expect, test } from 'vitest'
import { installedLine, withLine, withoutLine } from '../../../src/cli/install/hook-script.ts'

const COMMAND = `check "$1" '$&'`
const LINE = `${COMMAND} || exit # added by gitkeel install\n`

test.for([
  [undefined, `#!/bin/sh\n${LINE}`],
  ['', LINE],
  ['#!/usr/bin/env bash\nexec other "$@"\n', `#!/usr/bin/env bash\n${LINE}exec other "$@"\n`],
  ['#!/bin/zsh\necho\n', `#!/bin/zsh\n${LINE}echo\n`],
  ['npx commitlint --edit "$1"\n', `${LINE}npx commitlint --edit "$1"\n`],
])('goes first in %j, once, and comes out again', ([script, installed]) => {
  expect(withLine(script, COMMAND)).toBe(installed)
  expect(withLine(withLine(script, 'old'), COMMAND)).toBe(installed)
  expect(installedLine(installed)).toBe(`${COMMAND} || exit`)
  expect(withoutLine(installed)).toBe(script)
})

test.for(['#!/usr/bin/env python3\nprint(1)\n', '\u007FELF\0\0'])('refuses %j, which is no shell script', (script) => {
  expect(() => withLine(script, COMMAND)).toThrow('not a shell script')
})
