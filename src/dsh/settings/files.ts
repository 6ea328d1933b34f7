// The YAML files that hold settings. We read them ourselves, because a host ignores a faulty edit without a word.
import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import type * as Yaml from 'yaml'
import { valueAt, type SettingChange } from '../../config/changes.ts'
import { readYaml, UNREADABLE } from '../../config/documents.ts'
import { onDemand } from '../../config/on-demand.ts'
import { isRecord } from '../../config/schema.ts'
import { isTaken, readText } from '../../repo/files.ts'
import { replaceFile } from '../../repo/replace-file.ts'
import { Failure } from '../../text/failure.ts'

/** Our row's id, and our section's key. */
export const SECTION = 'gitkeel'

/** What a file holds, or a `Failure`. A file that does not mention `key` is not parsed. */
export function readDocument(file: string, key = ''): unknown {
  if (!isTaken(file)) return undefined
  const text = readText(file)
  if (text === undefined) return new Failure(UNREADABLE)
  // UTF-16 has NULs between the letters of the key.
  if (!text.replaceAll('\0', '').includes(key)) return undefined
  const { value, fault } = readYaml(text, [{ tag: 'tag:yaml.org,2002:js', resolve: () => null }])
  return fault ? new Failure(fault) : value
}

const wrongShape = (en: string, zh: string) => new Failure({ en: `the top level must be ${en}`, zh: `顶层必须是${zh}` })

/** One section of a file like the settings.yaml of DSH 0.1. */
export function sectionIn(file: string, key: string): unknown {
  const document = readDocument(file, key)
  if (document === undefined || document instanceof Failure) return document
  return isRecord(document) ? document[key] : wrongShape('a map of sections', '由各节组成的映射')
}

/** The `config` that a cordis.patch.yml gives to a row. An expression counts as absent, since only the host can run it. */
export function rowConfigIn(file: string, id: string): unknown {
  const document = readDocument(file, id)
  if (document === undefined || document instanceof Failure) return document
  if (!Array.isArray(document))
    return isRecord(document) && Object.keys(document).length === 0 ? undefined : wrongShape('a list', '列表')
  return document.findLast((patch) => patch?.id === id && patch.config !== undefined)?.config
}

/** Changes those paths and keeps all else, comments included. The caller has checked that the file can be read. */
export function editFile(file: string, changes: readonly SettingChange[]): void {
  const yaml = onDemand('yaml') as typeof Yaml
  const document: Yaml.Document = yaml.parseDocument(readText(file) ?? '')
  for (const { path, to } of changes) {
    if (to === undefined && valueAt(document.toJS(), path) === undefined) continue
    // A bare `gitkeel:`, an alias or a wrong value cannot take a key until it is a map.
    for (let depth = 0; depth < path.length; depth++) {
      const parent = path.slice(0, depth)
      if (yaml.isMap(document.getIn(parent, true))) continue
      const held = valueAt(document.toJS(), parent)
      document.setIn(parent, document.createNode(isRecord(held) ? held : {}))
    }
    if (to === undefined) document.deleteIn(path)
    else document.setIn(path, document.createNode(to))
  }
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  replaceFile(file, file.endsWith('.json') ? `${JSON.stringify(document, null, 2)}\n` : String(document), 0o600)
}

export const inSection = (changes: readonly SettingChange[]): SettingChange[] =>
  changes.map((change) => ({ ...change, path: [SECTION, ...change.path] }))
