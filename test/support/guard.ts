import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, vi } from 'vitest'
import { inspect, type InspectOptions } from '../../src/guard.ts'
import { createRepository, gitEnvironment } from './repository.ts'

/** Keeps the developer's own git settings, aliases among them, out of the guard's sight. */
export function isolateGit(): void {
  for (const [name, value] of Object.entries(gitEnvironment)) vi.stubEnv(name, value)
}

/** One repository for all the tests of a file, which must leave it as it is. */
export function sharedRepository(files?: Readonly<Record<string, string>>) {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-')))
  afterAll(() => rmSync(parent, { recursive: true }))
  return createRepository(files, parent)
}

/** `inspect`, checking on the way that the guard did not fail and that every corrected command passes. */
export function inspectChecked(command: string, options: InspectOptions) {
  const verdict = inspect(command, options)
  expect(verdict.internalError).toBeUndefined()
  for (const { fix } of verdict.findings) if (fix) expect(inspect(fix, options).findings, fix).toEqual([])
  return verdict
}

export const rulesBrokenBy = (command: string, options: InspectOptions): string[] => [
  ...new Set(inspectChecked(command, options).findings.map(({ rule }) => rule)),
]

export function labelledCommands(): { command: string; rules: string[] }[] {
  const text = readFileSync(new URL('../guard/fixtures/commands.txt', import.meta.url), 'utf8')
  return text
    .split(/^== /m)
    .slice(1)
    .flatMap((section) => {
      const [heading, ...lines] = section.trim().split('\n')
      const [rule, blocks] = heading!.split(' ')
      const commands = blocks ? lines.join('\n').split('\n\n') : lines
      return commands.map((command) => ({ command, rules: rule === 'none' ? [] : [rule!] }))
    })
}
