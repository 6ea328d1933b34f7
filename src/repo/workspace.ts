import { readConventions } from '../config/conventions.ts'
import type { Conventions, ProjectWorkspace } from '../guard/conventions.ts'
import type { Location, Repository, Setting } from '../git/workspace.ts'
import { discover } from './discover.ts'
import { namesIn, readText, statOf } from './files.ts'
import { GitSettings } from './git-settings.ts'
import { GitReader } from './reader.ts'
import { DiskRepository } from './repository.ts'

/** The real disk. It remembers every answer, so each inspection needs one of its own. */
export class DiskWorkspace implements ProjectWorkspace {
  #memory: Memory | undefined

  readFile(path: string): string | undefined {
    return remembered(this.#recall().files, path, () => readText(path))
  }

  exists(path: string): boolean {
    return statOf(path) !== undefined
  }

  repositoryAt(location: Location): DiskRepository | undefined {
    const { byLocation, byLayout, reader } = this.#recall()
    return remembered(byLocation, `${location.directory}\0${location.gitDir}\0${location.workTree}`, () => {
      const layout = discover(location)
      return (
        layout && remembered(byLayout, `${layout.root}\0${layout.gitDir}`, () => new DiskRepository(layout, reader))
      )
    })
  }

  settings(location: Location, section: string, name: string): readonly Setting[] {
    const memory = this.#recall()
    const settings =
      this.repositoryAt(location)?.settings ?? (memory.outside ??= new GitSettings(undefined, memory.reader))
    return settings.named(section, name)
  }

  conventionsOf({ root }: Repository): Conventions {
    return remembered(this.#recall().conventions, root, () => readConventions(root, namesIn(root), readText))
  }

  /** Most commands never ask anything, and should not pay for the maps. */
  #recall(): Memory {
    return (this.#memory ??= new Memory())
  }
}

class Memory {
  readonly reader = new GitReader()
  readonly files = new Map<string, string | undefined>()
  readonly byLocation = new Map<string, DiskRepository | undefined>()
  readonly byLayout = new Map<string, DiskRepository>()
  readonly conventions = new Map<string, Conventions>()
  /** The settings that hold outside any repository. */
  outside: GitSettings | undefined
}

function remembered<Value>(answers: Map<string, Value>, key: string, find: () => Value): Value {
  if (!answers.has(key)) answers.set(key, find())
  return answers.get(key)!
}
