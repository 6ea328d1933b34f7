import { normalizePath } from '../analysis/path.ts'
import { readConventions } from '../config/conventions.ts'
import type { Conventions, ProjectWorkspace } from '../guard/conventions.ts'
import { type FileKind, type Location, type Repository, type Setting, UnavailableFact } from '../git/workspace.ts'
import { getOrInsert } from '../text/get-or-insert.ts'
import { discover } from './discover.ts'
import { isTaken, linkStatOf, namesIn, readText, realPath, statOf } from './files.ts'
import { ghAliasesIn, ghSettingsFile } from './gh-aliases.ts'
import { GitSettings } from './git-settings.ts'
import { scannableText } from './outgoing.ts'
import { GitReader } from './reader.ts'
import { DiskRepository } from './repository.ts'

/** Listing this many takes about a second. */
const MAX_NAMES_LISTED = 200_000

/** Searching this much takes about two seconds. After it, only small files are read, where most credentials are. */
const MAX_SCANNED_LENGTH = 128 * 1024 * 1024
const LARGE_FILE = 16 * 1024 * 1024
const SMALL_FILE = 16 * 1024

/** The real disk. It remembers every answer, so each inspection needs one of its own. */
export class DiskWorkspace implements ProjectWorkspace {
  readonly realPath = realPath
  readonly #reader = new GitReader()
  readonly #files = new Map<string, string | undefined>()
  readonly #existing = new Map<string, boolean>()
  readonly #byLocation = new Map<string, DiskRepository | undefined>()
  readonly #byLayout = new Map<string, DiskRepository>()
  readonly #conventions = new Map<string, Conventions>()
  readonly #settingsOutside = new GitSettings(undefined, this.#reader)
  #namesListed = 0
  #scanned = 0
  #ghAliases: ReadonlyMap<string, string> | undefined

  readFile(path: string): string | undefined {
    return getOrInsert(this.#files, path, () => readText(path))
  }

  scannableText(path: string): string | undefined {
    const text = scannableText(path, this.#scanned > MAX_SCANNED_LENGTH ? SMALL_FILE : LARGE_FILE)
    this.#scanned += text?.length ?? 0
    return text
  }

  exists(path: string): boolean {
    return getOrInsert(this.#existing, path, () => statOf(path) !== undefined)
  }

  kindOf(path: string): FileKind | undefined {
    const stats = linkStatOf(path)
    return stats && (stats.isSymbolicLink() ? 'link' : stats.isDirectory() ? 'directory' : 'file')
  }

  stampOf(path: string): string {
    const stats = linkStatOf(path)
    return stats?.isFile() ? `${stats.size} ${stats.mtimeMs}` : ''
  }

  namesIn(directory: string): readonly string[] {
    if (this.#namesListed > MAX_NAMES_LISTED) throw new UnavailableFact('too many files to check')
    const names = namesIn(directory)
    this.#namesListed += names.length + 1
    return names
  }

  hasVariable(name: string): boolean {
    return process.env[name] !== undefined
  }

  temporaryFolders(): readonly string[] {
    const { TMPDIR, TEMP } = process.env
    return ['/tmp', '/var/tmp', '/var/folders', TMPDIR, TEMP].flatMap((path) =>
      path ? realPath(normalizePath(path)) : [],
    )
  }

  repositoryAt(location: Location): DiskRepository | undefined {
    return getOrInsert(this.#byLocation, `${location.directory}\0${location.gitDir}\0${location.workTree}`, () => {
      const layout = discover(location)
      if (!layout) return undefined
      return getOrInsert(
        this.#byLayout,
        `${layout.root}\0${layout.gitDir}`,
        () => new DiskRepository(layout, this.#reader),
      )
    })
  }

  settings(location: Location, section: string, name: string): readonly Setting[] {
    return this.#settingsAt(location).named(section, name)
  }

  settingFiles(location: Location): readonly string[] {
    return this.#settingsAt(location).files()
  }

  settingsIn(text: string): readonly Setting[] {
    return this.#settingsOutside.inText(text)
  }

  ghAlias(name: string): string | undefined {
    const text = this.readFile(ghSettingsFile())
    // An extension's name is looked up too, and is spared the loading of a YAML parser.
    return text?.includes(name) ? (this.#ghAliases ??= ghAliasesIn(text)).get(name) : undefined
  }

  conventionsOf({ root }: Repository): Conventions {
    return getOrInsert(this.#conventions, root, () => readConventions(root, { isTaken, readText, namesIn }))
  }

  #settingsAt(location: Location): GitSettings {
    return this.repositoryAt(location)?.settings ?? this.#settingsOutside
  }
}
