import { appendFileSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { readLog } from '../../src/log/read.ts'
import { recordFindings } from '../../src/log/write.ts'
import { temporaryDirectory } from '../support/repository.ts'

const finding = { rule: 'force-push', decision: 'deny', words: 'git push --force' }
const call = { source: 'dsh', cwd: '/项目', findings: [finding] }
const newFolder = () => join(temporaryDirectory(), 'log')

test('stores the rule and the words, and nothing else of a finding', () => {
  const folder = newFolder()
  recordFindings({ ...call, findings: [{ ...finding, excerpt: 'secret', message: 'secret' }] }, folder)
  expect(readLog(folder)).toEqual({
    entries: [{ version: 1, time: expect.any(String), source: 'dsh', cwd: '/项目', ...finding }],
    skipped: 0,
  })
})

test.skipIf(process.platform === 'win32')('is private to the user', () => {
  const folder = newFolder()
  recordFindings(call, folder)
  expect([folder, join(folder, '000001.jsonl')].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600])
})

test('is empty before the first record', () => {
  expect(readLog(newFolder())).toEqual({ entries: [], skipped: 0 })
})

test('skips a torn record and one of another version, and keeps the next', () => {
  const folder = newFolder()
  recordFindings(call, folder)
  appendFileSync(join(folder, '000001.jsonl'), '\n{"version":2}\n{"version":1,"ti')
  recordFindings(call, folder)
  expect(readLog(folder)).toMatchObject({ entries: [finding, finding], skipped: 2 })
})

test('drops the oldest records to stay near 1 MiB', () => {
  const folder = newFolder()
  for (let index = 0; index < 1000; index++) recordFindings({ ...call, cwd: String(index).padStart(4000, '0') }, folder)

  const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0)
  const kept = readLog(folder).entries.map(({ cwd }) => Number(cwd))
  expect(bytes).toBeLessThan(1.1 * 2 ** 20)
  expect(kept.length).toBeGreaterThan(180)
  expect(kept).toEqual(kept.map((_, index) => 1000 - kept.length + index))
})

test('loses nothing when six processes write across a change of file', async () => {
  const folder = newFolder()
  const writer = `
    import { recordFindings } from ${JSON.stringify(new URL('../../src/log/write.ts', import.meta.url))}
    const call = ${JSON.stringify(call)}
    for (let index = 0; index < 500; index++) recordFindings({ ...call, cwd: process.pid + '/' + index }, process.argv[1])`
  await Promise.all(
    Array.from({ length: 6 }, () => execa(process.execPath, ['--input-type=module', '-e', writer, folder])),
  )

  const { entries, skipped } = readLog(folder)
  expect(readdirSync(folder).length).toBeGreaterThan(1)
  expect([new Set(entries.map(({ cwd }) => cwd)).size, skipped]).toEqual([3000, 0])
})

test('returns the error when the folder cannot be made', () => {
  const file = newFolder()
  writeFileSync(file, '')
  expect(recordFindings(call, join(file, 'log'))).toMatchObject({ code: 'ENOTDIR' })
})
