// The settings in force. No fault in them throws: the sound values apply, the rest fail closed, and each is reported.
import type { Context } from '@deepseek-ai/cordis'
import type { SettingsNamespace, SettingsProvider } from '@deepseek-ai/dsh-settings'
import type { SettingChange } from '../../config/changes.ts'
import { inFile } from '../../config/documents.ts'
import { hostSchema } from '../../config/host-schema.ts'
import { readSettings } from '../../config/read-settings.ts'
import { FORMAT_VERSION, type Settings } from '../../config/table.ts'
import type { Problem } from '../../config/validate.ts'
import { statOf } from '../../repo/files.ts'
import { Failure } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { profileOf } from '../adapter/profile.ts'
import { need } from '../adapter/services.ts'
import { overlay } from './changes.ts'
import { SECTION } from './files.ts'
import { profileStore } from './profile-store.ts'
import { homeStore, type Layer, type LiveRowConfig, type Store } from './store.ts'

export interface Saved {
  readonly values: Settings
  /** What the user has saved, as written: unsound values too. */
  readonly stored: unknown
  /** What applies where nothing is saved. */
  readonly inherited: Settings
  readonly problems: readonly Problem[]
  /** Why a save would overwrite settings that could not be read. */
  readonly unreadable?: Message
  /** Each problem as a sentence that names the file and the field. */
  readonly sentences: readonly Message[]
}

export interface LiveSettings {
  /** The settings in force. Read them at each use: a save or an edit of the file applies to the very next call. */
  settings(): Settings
  /** What is wrong with them, each as a sentence that names the file and the field. */
  problems(): readonly Message[]
  readSaved(): Promise<Saved>
  /** Changes just those fields, for every profile of the home. They are in force when this resolves. */
  save(changes: readonly SettingChange[]): Promise<void>
}

/** DSH 0.2, which would otherwise generate a page from the row's schema. */
interface RowSettings {
  configure?(options: { auto: boolean }, fiber: Context['fiber']): () => void
}

const valuesOf = (layers: readonly Layer[]) => layers.map(({ values }) => values)

/** While a source cannot be read, what it last held stays in force. */
function read(store: Store, lastGood: Map<string, unknown>): Saved {
  const layers = store.layers()
  const faults = layers.flatMap((layer) => readSettings(layer.values).problems.map((problem) => ({ layer, problem })))
  const broken = faults.filter(({ problem }) => problem.path.length === 0)
  const sound = layers.filter((layer) => !broken.some((fault) => fault.layer === layer))
  for (const { source, values } of sound) lastGood.set(source, values)
  const { settings, problems } = readSettings(
    ...layers.flatMap((layer) => (sound.includes(layer) ? [layer.values] : [lastGood.get(layer.source), layer.values])),
  )
  const unreadable = broken.find(({ layer }) => layer.saved)
  return {
    values: settings,
    stored: overlay(valuesOf(sound.filter(({ saved }) => saved))),
    inherited: readSettings(...valuesOf(sound.filter(({ saved }) => !saved))).settings,
    problems,
    unreadable: unreadable && inFile(unreadable.layer.source, unreadable.problem.message),
    sentences: faults.map(({ layer, problem }) => inFile(layer.source, problem.message)),
  }
}

function stampOf(file: string): string {
  const stats = statOf(file)
  return `${file} ${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`
}

export function followSettings(ctx: Context, row: LiveRowConfig, onChange: () => void): LiveSettings {
  const profile = profileOf(ctx)
  const lastGood = new Map<string, unknown>()
  let store = profile
    ? profileStore(ctx, profile, row, refresh)
    : homeStore(need(ctx, 'dshHomePath')('settings.yaml'), row)
  let stamp = ''
  let reading: Saved | undefined

  const stampNow = () => store.files.map(stampOf).join()

  function refresh(): Saved {
    const before = JSON.stringify(reading?.values)
    stamp = stampNow()
    const now = (reading = read(store, lastGood))
    if (before !== undefined && before !== JSON.stringify(now.values)) onChange()
    return now
  }

  const current = () => (reading && stamp === stampNow() ? reading : refresh())

  ctx.on('loader/volatile-update', () => void refresh())
  ctx.on('settings/updated', (section) => section === SECTION && refresh())
  ctx.inject(['settings'], (child) => {
    const { configure } = child.settings as RowSettings
    if (configure)
      return void child.effect(() => (child.settings as RowSettings).configure!({ auto: false }, ctx.fiber))
    if (profile) return
    const { documentPath } = child.settings as SettingsProvider
    if (documentPath) store = homeStore(documentPath, row)
    refresh()
    // This lets the host's own service edit the section. It throws for one that is not a map, which we report ourselves.
    child.settings.register(SECTION as SettingsNamespace, hostSchema)
  })

  return {
    settings: () => current().values,
    problems: () => current().sentences,
    readSaved: async () => refresh(),
    async save(changes) {
      const { unreadable } = refresh()
      if (unreadable) throw new Failure(unreadable)
      await store.write([{ path: ['version'], to: FORMAT_VERSION }, ...changes])
      refresh()
    },
  }
}
