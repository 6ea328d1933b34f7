import { getOrInsert } from '../text/get-or-insert.ts'
import type { LoggedCommit, Present } from './present.ts'
import type { FileVersion, RepositoryState, SavedFile } from './snapshot.ts'

type Place = 'work' | 'staged'

/** The contents that files were seen to have after some moment. */
export class Sightings {
  readonly #paths = new Map<string, Set<string>>()
  readonly #exact = new Set<string>()

  add({ files }: RepositoryState): this {
    for (const file of files) {
      for (const place of ['work', 'staged'] as const) {
        const version = file[place]
        if (!version) continue
        getOrInsert(this.#paths, version.id, () => new Set()).add(file.path)
        this.#exact.add(keyOf(place, file.path, version))
      }
    }
    return this
  }

  has(place: Place, path: string, version: FileVersion): boolean {
    return this.#exact.has(keyOf(place, path, version))
  }

  pathsOf(id: string): ReadonlySet<string> {
    return this.#paths.get(id) ?? new Set()
  }
}

const keyOf = (place: Place, path: string, { id, mode }: FileVersion): string => `${place} ${mode} ${id} ${path}`

export const byPath = ({ files }: RepositoryState): ReadonlyMap<string, SavedFile> =>
  new Map(files.map((file) => [file.path, file]))

export const idsIn = (commits: readonly LoggedCommit[]): ReadonlySet<string | undefined> =>
  new Set(commits.flatMap(({ files }) => [...files.values()]))

/** A repository before one command, and all that is known of it afterwards. */
export interface Aftermath {
  readonly before: RepositoryState
  /** At the next snapshot, or now if there has been none. */
  readonly after: RepositoryState
  readonly present: Present
  readonly sightings: Sightings
  /** The user named this command, and so wants back even what it merely edited or rewrote. */
  readonly isChosen: boolean
}
