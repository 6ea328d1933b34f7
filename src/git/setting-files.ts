import { type Invocation, templateOf, type Value, valueOf } from '../analysis/index.ts'
import { fillGaps } from '../analysis/template.ts'
import type { GlobalOptions } from './call.ts'
import type { GitContext } from './git-context.ts'
import { locationOf } from './target.ts'

/**
 * Finds an alias in a config file that `git config` would not show now: a file that the script has written, or one
 * that only this call reads, through `GIT_CONFIG_GLOBAL` or `-c include.path`.
 */
export function aliasInFiles(
  key: string,
  invocation: Invocation,
  globals: GlobalOptions,
  git: GitContext,
): Value | undefined {
  const { workspace } = git
  if (!workspace) return undefined
  const read = (path: Value) =>
    invocation.readFile(path, globals.directory).map((text) => fillGaps(templateOf(text), () => ''))
  const location = locationOf(globals)
  const usual = location ? workspace.settingFiles(location) : []
  const included = globals.settings.filter((setting) => setting.key === 'include.path').map(({ value }) => value)
  return [
    ...invocation.env('GIT_CONFIG_GLOBAL').flatMap(read),
    ...usual.flatMap((path) => read(valueOf(path)).filter((text) => text !== workspace.readFile(path))),
    ...included.flatMap(read),
  ]
    .filter((text) => /\[alias/i.test(text))
    .flatMap((text) => workspace.settingsIn(text))
    .flatMap((setting) => (setting.key === key ? valueOf(setting.value) : []))
    .at(-1)
}
