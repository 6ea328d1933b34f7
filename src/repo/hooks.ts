import { valueOf } from '../analysis/index.ts'
import { isFalse, subsectionOf } from '../git/settings.ts'
import type { Hook } from '../git/workspace.ts'
import { isExecutable, parentOf, readText, statOf } from './files.ts'
import type { GitSettings } from './git-settings.ts'

export function hookInDirectory(name: string, directory: string, root: string): Hook[] {
  const path = `${directory}/${name}`
  if (!statOf(path)?.isFile() || !isExecutable(path)) return []
  // Husky installs a stub for every hook, which does nothing unless the project has a script of that name.
  if (directory.endsWith('/.husky/_') && !statOf(`${parentOf(directory)}/${name}`)) return []
  return [{ name, path, source: `${path.replace(root, '')}\n${readText(path) ?? ''}` }]
}

/** Newer gits also run the `hook.NAME.command` of each `hook.NAME.event`. */
export function configuredHooks(name: string, settings: GitSettings): Hook[] {
  const last = (owner: string, field: string) =>
    settings.named('hook', field).findLast(({ key }) => subsectionOf(key) === owner)?.value ?? ''
  const isOn = (owner: string) => !isFalse(valueOf(last(owner, 'enabled')))
  return settings
    .named('hook', 'event')
    .filter(({ value }) => value === name)
    .map(({ key }) => subsectionOf(key))
    .filter((owner) => isOn(owner) && isOn(name))
    .map((owner) => ({ name, source: last(owner, 'command'), configured: true }))
}
