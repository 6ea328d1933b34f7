// A project's own rules may be about any program, so they are needed before the guard knows what a command runs.
import { normalizePath } from '../analysis/path.ts'
import { PROJECT_FILE } from '../config/conventions.ts'
import { customRulesIn } from '../config/custom-rules.ts'
import { readJson } from '../config/documents.ts'
import { expandHome } from '../git/paths.ts'
import type { CustomRule } from '../guard/custom-rule.ts'
import { discover } from './discover.ts'
import { readText } from './files.ts'

const { existsSync } = process.getBuiltinModule('node:fs')

/** A folder that is written out after `cd` or its like. A wrong guess only costs a look. */
const FOLDER =
  /(?<![\w-])(?:cd|pushd|Set-Location|-C) +(?:"([^"$`\n]{1,999})"|'([^'\n]{1,999})'|([^\s"'$`;&|()]{1,999}))/g
const MAX_FOLDERS = 8

/** The rules of the project in which a command starts, and of those into which it plainly moves. */
export function projectRulesFor(command: string, cwd: string, home: () => string): readonly CustomRule[] {
  const folders = new Set([cwd])
  for (const [, ...spellings] of command.matchAll(FOLDER)) {
    if (folders.add(normalizePath(expandHome(spellings.join(''), home), cwd)).size > MAX_FOLDERS) break
  }
  const roots = new Set([...folders].filter(isBelowProjectFile).map((directory) => discover({ directory })?.root))
  return [...roots].flatMap((root) => {
    const text = root === undefined ? undefined : readText(`${root}/${PROJECT_FILE}`)
    return text?.includes('customRules') || text?.includes('\0') ? customRulesIn(readJson(text).value) : []
  })
}

/** Much quicker than finding the repository, which most commands never need. */
function isBelowProjectFile(directory: string): boolean {
  for (let end = directory.length; end > 0; end = directory.lastIndexOf('/', end - 1)) {
    if (existsSync(`${directory.slice(0, end)}/${PROJECT_FILE}`)) return true
  }
  return false
}
