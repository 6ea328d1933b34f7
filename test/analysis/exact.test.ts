import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { lacksZsh } from '../support/programs.ts'
import { playground } from './support.ts'

const folder = new URL('fixtures/', import.meta.url)
const distinct = (records) => [...new Set(records.map((record) => JSON.stringify(record)))]

// One script a line, with ⏎ for a newline. The shell itself gives the expected answer.
describe.for(readdirSync(folder))('%s', (file) => {
  const shell = file === 'zsh.txt' ? 'zsh' : 'bash'
  const { observe, predict } = playground(shell)
  const scripts = readFileSync(new URL(file, folder), 'utf8').trim().split('\n')

  test.skipIf(shell === 'zsh' && lacksZsh).for(scripts)('%s', (line) => {
    const script = `${line.replaceAll('⏎', '\n')}\n`
    const observed = observe(script)
    expect(observed).not.toEqual([])
    expect(distinct(predict(script)), line).toEqual(distinct(observed))
  })
})
