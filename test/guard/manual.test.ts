import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { beforeAll, expect, test, vi } from 'vitest'
import * as guard from '../../src/guard.ts'
import { conventionsAt } from '../../src/inspect.ts'
import { inspectChecked, isolateGit, sharedRepository } from '../support/guard.ts'
import { createRepository, temporaryDirectory } from '../support/repository.ts'
import { codeBlocks, readPage } from '../support/manual.ts'

const page = readPage('docs/rules.md')

const block = (language) => codeBlocks(page, language)[0]

function rows(heading) {
  const lines = page.split(`\n${heading}`)[1].split('\n\n')[0].split('\n').slice(2)
  return lines.map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim().replace(/^`|`$/g, '')),
  )
}

const { path: cwd, sh } = sharedRepository({ 'a.txt': '' })

beforeAll(() => {
  isolateGit()
  sh('echo edited >a.txt; mkdir -p .git/hooks; echo : >.git/hooks/pre-commit; chmod +x .git/hooks/pre-commit')
})

test.for(rows('| Command | Rule'))('%s gives the rule and correction shown', ([command, rule, fix]) => {
  const [finding] = inspectChecked(command, { cwd, config: { protectedBranches: ['main'] } }).findings
  expect([finding?.rule ?? '', finding?.fix ?? '']).toEqual([rule, fix])
})

test('the defaults shown are the real ones', () => {
  const rules = Object.fromEntries(rows('| Rule | Default'))
  const settings = rows('| Setting | Default').map(([name, value]) => [name, value ? JSON.parse(value) : rules])
  expect(Object.fromEntries(settings)).toEqual(guard.defaultSettings)
})

test('every export is shown', () => {
  expect(Object.keys(guard).filter((name) => !page.includes(name))).toEqual([])
})

test('the project file is read as written', () => {
  const { path } = createRepository({ '.gitkeel.json': block('json') })
  expect(conventionsAt(path)).toMatchObject({ ...JSON.parse(block('json')), problems: [] })
})

test('the program prints what is shown', async () => {
  const entry = fileURLToPath(new URL('../../src/guard.ts', import.meta.url))
  const file = join(temporaryDirectory(), 'example.mjs')
  writeFileSync(file, block('js').replace("'dsh-gitkeel/guard'", JSON.stringify(entry)))
  const log = vi.spyOn(console, 'log').mockImplementation(() => {})
  await import(file)
  expect(log).toHaveBeenCalledExactlyOnceWith(block('text').trim())
})

test('the rules from a file are sound, and right about their examples', () => {
  const config = JSON.parse(codeBlocks(page, 'json')[1])
  const { id, examples } = config.customRules.at(-1)
  const firstRule = (command) => inspectChecked(command, { cwd, config }).findings[0]?.rule
  expect([...examples.yes, ...examples.no].map(firstRule)).toEqual([id, undefined])
})
