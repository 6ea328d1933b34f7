import {
  type Invocation,
  mapValue,
  type ParsedOption,
  templateOf,
  UNKNOWN,
  type Value,
  valueOf,
} from '../analysis/index.ts'
import { type Call, textOf } from './call.ts'
import type { Setting } from './workspace.ts'

/** How git hands `-c` to its children: `'key'='value'`, or `'key=value'`. */
const PARAMETER = /'([^'=]*)(?:'='|=)([^']*)'/g

const USER_FILE = /\/(\.gitconfig|\.config\/git\/config)$/
const REPOSITORY_FILE = /(^|\/)\.git\/config$/

/** Git ignores the case of a key's section and name, but not of the subsection between them. */
function normalizeKey(key: string): string {
  const first = key.indexOf('.')
  const last = key.lastIndexOf('.')
  return key.slice(0, first).toLowerCase() + key.slice(first, last) + key.slice(last).toLowerCase()
}

/** The `origin` of `remote.origin.push`. */
export const subsectionOf = (key: string): string => key.slice(key.indexOf('.') + 1, key.lastIndexOf('.'))

export const isTrue = (value: Value | undefined): boolean => /^(true|yes|on|-?[1-9]\d*)$/i.test(textOf(value) ?? '')

export const isFalse = (value: Value | undefined): boolean => /^(false|no|off|0)$/i.test(textOf(value) ?? '')

/** The setting that `-c key=value` or `--config-env key=VARIABLE` gives. */
export function settingOf({ name, value: pair }: ParsedOption, invocation: Invocation): Setting<Value>[] {
  if (!pair) return []
  const equals = templateOf(pair).indexOf('=')
  if (equals === -1) return [{ key: normalizeKey(templateOf(pair)), value: valueOf('true') }]
  const given = mapValue(pair, (text) => text.slice(equals + 1))
  const value = name === 'config-env' ? (invocation.env(templateOf(given))[0] ?? UNKNOWN) : given
  return [{ key: normalizeKey(templateOf(pair).slice(0, equals)), value }]
}

export function settingsInEnvironment(invocation: Invocation): Setting<Value>[] {
  const read = (name: string) => invocation.env(`GIT_CONFIG_${name}`)[0]
  const settings: Setting<Value>[] = []
  const count = Number(textOf(read('COUNT')))
  for (let index = 0; index < count; index++) {
    const key = read(`KEY_${index}`)
    if (!key) break
    settings.push({ key: normalizeKey(templateOf(key)), value: read(`VALUE_${index}`) ?? UNKNOWN })
  }
  const parameters = read('PARAMETERS')
  for (const [, key, value] of parameters ? templateOf(parameters).matchAll(PARAMETER) : []) {
    settings.push({ key: normalizeKey(key!), value: valueOf(value!) })
  }
  return settings
}

export interface SettingWrite {
  /** A key that ends in `.*` stands for all the keys of its section. */
  readonly key: string
  /** Absent when the key is unset. */
  readonly value: Value | undefined
  /** The value is added to the key's values instead of replacing them. */
  readonly appends: boolean
  /** The write applies to every repository. */
  readonly global: boolean
}

export function settingWrittenBy(call: Call): SettingWrite | undefined {
  if (call.is('git config')) return writtenByConfig(call)
  const [remote] = call.operands
  const mirrors = call.name === 'git remote add' && call.args.some((arg) => /^--mirror(=push)?$/.test(templateOf(arg)))
  if (!mirrors || !remote) return undefined
  return { key: `remote.${templateOf(remote)}.mirror`, value: valueOf('true'), appends: false, global: false }
}

function writtenByConfig(call: Call<'git config'>): SettingWrite | undefined {
  if (call.has('get', 'get-all', 'get-regexp', 'get-urlmatch', 'list', 'rename-section')) return undefined
  const file = call.option('file')?.value
  const global = call.has('global', 'system') || (file !== undefined && USER_FILE.test(templateOf(file)))
  if (file && !global && !REPOSITORY_FILE.test(templateOf(file))) return undefined
  // Since Git 2.46 the action may be a word. A key always has a dot.
  const action = textOf(call.operands[0])?.includes('.') === false ? textOf(call.operands[0]) : undefined
  const section = call.has('remove-section') ? call.operands[0] : action === 'remove-section' && call.operands[1]
  if (section) return { key: normalizeKey(`${templateOf(section)}.*`), value: undefined, appends: false, global }
  const [key, value] = call.operands.slice(action ? 1 : 0)
  const unsets = action === 'unset' || call.has('unset', 'unset-all')
  if (!key || !(unsets || (value && (action ?? 'set') === 'set'))) return undefined
  return {
    key: normalizeKey(templateOf(key)),
    value: unsets ? undefined : value,
    appends: call.has('add', 'append'),
    global,
  }
}
