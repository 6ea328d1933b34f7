import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

const root = new URL('../../', import.meta.url)
const page = readFileSync(new URL('docs/analysis.md', root), 'utf8')
const examples = [...page.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code)

test.for(examples)('example %# of the analysis page prints what its comments say', (code) => {
  const printed = execFileSync(process.execPath, ['--input-type=module', '--eval', code], {
    cwd: root,
    encoding: 'utf8',
  })
  expect(printed).toBe([...code.matchAll(/^\/\/ (.*\n)/gm)].map(([, line]) => line).join(''))
})
