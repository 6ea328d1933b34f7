import type { SettingChange } from '../../config/changes.ts'
import { editFile, inSection, SECTION, sectionIn } from './files.ts'

export interface Layer {
  /** Where a person can correct it. */
  readonly source: string
  /** As written, or a `Failure` if the source cannot be read. */
  readonly values: unknown
  /** A save can change it. */
  readonly saved: boolean
}

/** Where one line of DSH keeps our settings. */
export interface Store {
  /** Every file whose change calls for a new reading. */
  readonly files: readonly string[]
  /** Read from disk, the weakest first. */
  layers(): Layer[]
  write(changes: readonly SettingChange[]): Promise<void> | void
}

/** The row's configuration, which the host composes from its patches and may update in place. */
export interface LiveRowConfig {
  get(): unknown
}

export const ROW_SOURCE = 'cordis.patch.yml'

/** DSH 0.1 has one settings.yaml for the whole home, and a row's configuration lies beneath it. */
export const homeStore = (file: string, row: LiveRowConfig): Store => ({
  files: [file],
  layers: () => [
    { source: ROW_SOURCE, values: row.get(), saved: false },
    { source: file, values: sectionIn(file, SECTION), saved: true },
  ],
  write: (changes) => editFile(file, inSection(changes)),
})
