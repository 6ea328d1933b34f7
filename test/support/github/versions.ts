import { spawnSync } from 'node:child_process'
import { delimiter } from 'node:path'
import { describe, test } from 'vitest'

const listed = process.env.GITKEEL_TEST_GH?.split(delimiter).filter(Boolean) ?? []

const versionOf = (path: string) => {
  const env = { PATH: process.env.PATH, GH_NO_UPDATE_NOTIFIER: '1', GH_TELEMETRY: 'false', DO_NOT_TRACK: '1' }
  return spawnSync(path, ['--version'], { encoding: 'utf8', env }).stdout?.match(/^gh version (\S+)/)?.[1]
}

/** Declares the tests once for each gh in GITKEEL_TEST_GH, or for the one on PATH. Only CI must have one. */
export function describeEachGh(title: string, declare: (ghPath: string) => void): void {
  for (const path of listed.length > 0 ? listed : ['gh']) {
    const version = versionOf(path)
    if (version) {
      describe(`${title}, with gh ${version}`, () => declare(path))
    } else if (listed.length > 0 || process.env.CI === 'true') {
      throw new Error(`These tests need gh, and "${path}" does not run.`)
    } else {
      process.stderr.write(`Skipped "${title}": gh is not installed.\n`)
      test.skip(title, () => {})
    }
  }
}
