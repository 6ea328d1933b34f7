import { ifAvailable, type Setting } from '../git/workspace.ts'
import { commonDirectory, type Layout } from './discover.ts'
import { readText } from './files.ts'
import { DRIVER_KEY, recordsOf } from './git.ts'
import type { GitReader } from './reader.ts'
import { homeDirectory } from './system.ts'

const LFS_KEYS = ['clean', 'smudge', 'process', 'required'].map((name) => `filter.lfs.${name}`)

/** Git's settings for one repository, or for none. */
export class GitSettings {
  readonly #layout: Layout | undefined
  readonly #reader: GitReader
  #files: readonly string[] | undefined
  #text: string | undefined
  #all: readonly Setting[] | undefined

  constructor(layout: Layout | undefined, reader: GitReader) {
    this.#layout = layout
    this.#reader = reader
  }

  /** Those of the form `section.*.name`, weakest first. */
  named(section: string, name: string): readonly Setting[] {
    // An installer may put aliases in a system file that only git can find, and a call that needs one is rare.
    if (section !== 'alias' && !this.#mayHave(name)) return []
    return this.#everything().filter(({ key }) => key.startsWith(`${section}.`) && key.endsWith(`.${name}`))
  }

  /** The keys that give git a filter or a hook to run. Installers put Git LFS's in a file that only git can find. */
  driverKeys(): readonly string[] {
    const keys = this.#mayHave('clean', 'smudge', 'process', 'event') ? this.#everything().map(({ key }) => key) : []
    return [...LFS_KEYS, ...keys.filter((key) => DRIVER_KEY.test(key))]
  }

  files(): readonly string[] {
    return (this.#files ??= filesOf(this.#layout))
  }

  inText(text: string): readonly Setting[] {
    return this.#list(['--file=-'], text)
  }

  #everything(): readonly Setting[] {
    return (this.#all ??= this.#list([]))
  }

  /** Every push asks for `remote.*.push`, and hardly anyone sets it, so git is started only if a file has the word. */
  #mayHave(...names: string[]): boolean {
    if (process.env.GIT_CONFIG_COUNT) return true
    // A file that is there but cannot be read, perhaps for its size, may hold anything.
    this.#text ??= this.files()
      .map((path) => readText(path, '[include') ?? '')
      .join('\n')
      .toLowerCase()
    const text = this.#text
    return text.includes('[include') || names.some((name) => text.includes(name) && startsLine(name).test(text))
  }

  #list(source: readonly string[], input?: string): readonly Setting[] {
    const options = { cwd: this.#layout?.root ?? '/', env: this.#layout?.env, input }
    // Where git is missing or its settings are broken, the command that is being judged fails too.
    const listing = ifAvailable(() => this.#reader.bytes(['config', '--list', '--null', ...source], options))
    return recordsOf(listing).map((record) => {
      const end = record.indexOf('\n')
      return end === -1 ? { key: record, value: 'true' } : { key: record.slice(0, end), value: record.slice(end + 1) }
    })
  }
}

const startsLine = (name: string): RegExp => new RegExp(String.raw`(^|\])[ \t]*${name}\b`, 'm')

function filesOf(layout: Layout | undefined): string[] {
  const { GIT_CONFIG_SYSTEM, GIT_CONFIG_GLOBAL, XDG_CONFIG_HOME } = process.env
  const home = homeDirectory()
  return [
    GIT_CONFIG_SYSTEM ?? '/etc/gitconfig',
    ...(GIT_CONFIG_GLOBAL
      ? [GIT_CONFIG_GLOBAL]
      : [`${XDG_CONFIG_HOME || `${home}/.config`}/git/config`, `${home}/.gitconfig`]),
    ...(layout ? [`${commonDirectory(layout)}/config`, `${layout.gitDir}/config.worktree`] : []),
  ]
}
