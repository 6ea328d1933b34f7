// DSH 0.1 has one settings.yaml for the whole home, and a row's configuration lies beneath it.
import { editFile, inSection, SECTION, sectionIn } from './files.ts'
import { ROW_SOURCE, type RowConfig, type Store } from './store.ts'

export const homeStore = (file: string, row: RowConfig): Store => ({
  file,
  files: [file],
  layers: () => [
    { source: ROW_SOURCE, values: row.get(), saved: false },
    { source: file, values: sectionIn(file, SECTION), saved: true },
  ],
  write: (changes) => editFile(file, inSection(changes)),
})
