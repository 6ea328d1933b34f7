import { expect, test } from 'vitest'
import { gitBashSettings } from '../../src/config/groups/git-bash.ts'
import { defaultsOf } from '../../src/config/schema.ts'
import { checkForGitBash } from '../../src/git-bash/check.ts'
import { readPage } from '../support/manual.ts'

const page = readPage('docs/windows.md')

/** The rows of the table under a heading, as the code in their cells. */
function rowsUnder(heading) {
  const section = page.split(/^#+ /m).find((text) => text.startsWith(heading))
  const rows = section.split('\n').filter((line) => line.startsWith('| `'))
  return rows.map((row) => Array.from(row.matchAll(/`(.*?)`/g), ([, code]) => code))
}

test.for(rowsUnder('Mended'))('%s mends %s', ([rule, written, command]) => {
  expect(checkForGitBash(written)).toMatchObject({ denials: [], rewrites: [{ rule }], command })
})

test.for(rowsUnder('Denied'))('%s denies %s', ([rule, written, command]) => {
  expect(checkForGitBash(written)).toMatchObject({ denials: [{ rule }], command })
})

test('the settings and their defaults are those of the schema', () => {
  const documented = rowsUnder('Settings').map(([name, initial]) => [name, JSON.parse(initial)])
  expect(Object.fromEntries(documented)).toEqual(defaultsOf(gitBashSettings))
})
