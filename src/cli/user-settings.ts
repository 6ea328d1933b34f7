import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readJson } from '../config/documents.ts'
import { readSettings, type SettingsReading } from '../config/read-settings.ts'
import { ownFolders } from '../repo/own-folders.ts'
import { Failure } from '../text/failure.ts'
import type { Locale } from '../text/message.ts'
import { causeOf } from '../text/file-errors.ts'

export interface UserSettings extends Pick<SettingsReading, 'given'> {
  readonly path: string
  readonly config: SettingsReading['settings']
  /** Each names the file and the cause. */
  readonly problems: readonly string[]
}

export function readUserSettings(locale: Locale): UserSettings {
  const path = join(ownFolders().config, 'config.json')
  const { settings, given, problems } = readSettings(...(existsSync(path) ? layersIn(path) : []))
  return { path, config: settings, given, problems: problems.map(({ message }) => `${path}: ${message[locale]}`) }
}

function layersIn(path: string): unknown[] {
  try {
    const { value, fault } = readJson(new TextDecoder().decode(readFileSync(path)))
    return [fault && new Failure(fault), value]
  } catch (error) {
    return [new Failure(causeOf(error))]
  }
}
