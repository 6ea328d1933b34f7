// DSH 0.2 saves a row's settings in one profile, so a branch protected in the web app would be open to a headless
// run. What is saved therefore goes to a file of ours, which lies beneath the own values of every profile.
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import { valueAt, withChanges, type SettingChange } from '../../config/changes.ts'
import { isRecord } from '../../config/schema.ts'
import { unknownKey } from '../../config/validate.ts'
import { isTaken, namesIn } from '../../repo/files.ts'
import { Failure } from '../../text/failure.ts'
import { editRowConfig, onRowSaved, type Profile, webPatchFiles } from '../adapter/profile.ts'
import { changesBetween, removalsOf, without } from './changes.ts'
import { editFile, inSection, readDocument, rowConfigIn, SECTION, sectionIn } from './files.ts'
import { ROW_SOURCE, type Layer, type LiveRowConfig, type Store } from './store.ts'

/** By profile, the values in its patch that were saved there by the host. They are not the profile's own. */
const COPIES = 'copiesInProfiles'

interface Shared extends Layer {
  readonly copies: unknown
}

const overridden = (path: readonly string[]) =>
  new Failure({
    en: `"${path.join('.')}" is fixed by the cordis.patch.yml of the DSH home, a --patch file or an expression. Change it there.`,
    zh: `“${path.join('.')}”由 DSH 主目录的 cordis.patch.yml、--patch 文件或表达式指定，请在那里修改。`,
  })

/** Until our file exists: the settings of DSH 0.1, which the host renames as it imports them, or those of the page. */
function inherit({ home }: Profile): Shared {
  const legacy = join(home, 'settings.yaml')
  const candidates = [
    () => ({ source: legacy, values: sectionIn(legacy, SECTION) }),
    ...webPatchFiles(home).map((source) => () => {
      const values = rowConfigIn(source, SECTION)
      // The page stamps what it saves.
      return { source, values: valueAt(values, ['version']) === undefined ? undefined : values }
    }),
    () => ({ source: `${legacy}.imported`, values: sectionIn(`${legacy}.imported`, SECTION) }),
  ]
  const found = candidates.map((read) => read()).find(({ values }) => values !== undefined)
  const copies = isRecord(found?.values) ? namesIn(join(home, 'profiles')).map((name) => [name, found.values]) : []
  return { source: legacy, values: undefined, ...found, saved: true, copies: Object.fromEntries(copies) }
}

function readShared(file: string): Shared {
  const document = readDocument(file)
  const [stray] = isRecord(document) ? Object.keys(document).filter((key) => key !== SECTION && key !== COPIES) : []
  const fault = stray === undefined ? undefined : new Failure(unknownKey([stray], [SECTION]).message)
  const values = document instanceof Failure || !isRecord(document) ? document : (fault ?? document[SECTION])
  return { source: file, values, saved: true, copies: valueAt(document, [COPIES]) }
}

export function profileStore(ctx: Context, profile: Profile, row: LiveRowConfig, onSaved: () => void): Store {
  const file = join(profile.home, 'plugins/dsh-gitkeel/settings.yaml')
  const shared = () => (isTaken(file) ? readShared(file) : inherit(profile))
  const entry = () => rowConfigIn(profile.patchPath, SECTION)

  // The row's configuration is mostly the profile's entry, which the disk has sooner than the host.
  let overriding: unknown
  function noteRowConfig(): void {
    overriding = isDeepStrictEqual(row.get() ?? {}, entry() ?? {}) ? undefined : row.get()
  }

  function share(changes: readonly SettingChange[], copies: (earlier: unknown) => unknown): void {
    const now = shared()
    if (now.values instanceof Failure) throw now.values
    const inherited = isTaken(file) ? [] : changesBetween(undefined, { [SECTION]: now.values ?? {} })
    const path = [profile.name]
    const all = withChanges(now.copies, [{ path, to: copies(valueAt(now.copies, path)) }])
    editFile(file, [...inherited, ...inSection(changes), { path: [COPIES], to: all }])
  }

  let tidying = false
  noteRowConfig()
  ctx.on('loader/volatile-update', noteRowConfig)
  // The host's own service saves to the profile, as its import of settings.yaml does.
  onRowSaved(ctx, (before, after) => {
    if (tidying) return
    const changes = changesBetween(before, after)
    share(changes, (earlier) => withChanges(earlier, changes))
    onSaved()
  })

  return {
    files: [file, profile.patchPath],
    layers() {
      const [base, own] = [shared(), entry()]
      if (overriding !== undefined) noteRowConfig()
      const values = own instanceof Failure ? own : without(own, valueAt(base.copies, [profile.name]))
      return [
        base,
        { source: profile.patchPath, values, saved: true },
        { source: ROW_SOURCE, values: overriding, saved: false },
      ]
    },
    async write(changes) {
      const removals = removalsOf(changes)
      const fixed = changes.find(({ path }) => path[0] !== 'version' && valueAt(overriding, path) !== undefined)
      if (fixed) throw overridden(fixed.path)
      // The profile's value would hide the saved one. As a copy it does not, even if the host cannot remove it.
      const own = entry()
      const hiding = changesBetween(withChanges(own, removals), own)
      share(changes, (earlier) => withChanges(earlier, hiding))
      if (hiding.length === 0 || overriding !== undefined) return
      tidying = true
      await editRowConfig(ctx, (config) => withChanges(config, removals)).finally(() => (tidying = false))
      share([], (earlier) => withChanges(earlier, removals))
    },
  }
}
