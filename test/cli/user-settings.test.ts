import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { readUserSettings } from '../../src/cli/user-settings.ts'
import { temporaryDirectory } from '../support/repository.ts'

vi.mock('env-paths', () => ({ default: () => ({ config: process.env.TEST_HOME }) }))

function settingsFrom(text) {
  vi.stubEnv('TEST_HOME', temporaryDirectory())
  writeFileSync(`${process.env.TEST_HOME}/config.json`, text)
  const { given, problems } = readUserSettings('en')
  return { config: given, problems }
}

test('a file of version 1 is read whole', () => {
  const text = readFileSync(new URL('fixtures/config-v1.json', import.meta.url), 'utf8')
  expect(settingsFrom(text)).toEqual({ config: JSON.parse(text), problems: [] })
})

test.for([
  ['{ "version": 2, "enforce": false }', {}, '"version"'],
  ['{ "rules": { "pr": "off", "forcepush": "off" } }', { rules: { pr: 'off', forcepush: 'off' } }, 'rules.forcepush'],
  ['[]', {}, 'must be an object'],
])('%s gives %j, and the problem is named', ([text, config, problem]) => {
  expect(settingsFrom(text)).toEqual({ config, problems: [expect.stringContaining(problem)] })
})
