// The two hosts. npm has DSH 0.1. DSH 0.2 comes as one executable in a Python wheel, which GITKEEL_TEST_DSH names.
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execaSync } from 'execa'
import { checkout } from '../manual.ts'
import { publish } from '../packed.ts'

export type HostVersion = '0.1' | '0.2'

const wheel = process.env.GITKEEL_TEST_DSH

/** The hosts that this machine has, the newest first. */
export const hostVersions: readonly HostVersion[] = wheel ? ['0.2', '0.1'] : ['0.1']

/** The host of a test that names none. Vitest runs the host's tests once with each value. */
export const hostVersion = (process.env.GITKEEL_TEST_HOST ?? hostVersions[0]) as HostVersion

export const npmHost = join(checkout, 'node_modules/@deepseek-ai/dsh')

const preload = (name: string) => `--require "${fileURLToPath(new URL(`fixtures/${name}`, import.meta.url))}"`

export function launcherOf(host: HostVersion): { file: string; args: string[]; env?: Record<string, string> } {
  if (host === '0.1') return { file: process.execPath, args: [join(npmHost, 'lib/bin.js')] }
  if (!wheel) throw new Error('Set GITKEEL_TEST_DSH to the `dsh` of the wheel deepseek-harness-runtime-bin.')
  return { file: wheel, args: [], env: { NODE_OPTIONS: preload('directory-picker.cjs') } }
}

/** The package `dsh` of the wheel, copied out of its executable once so that a test can boot it in its own process. */
export function unpackedHost(): string {
  const { file } = launcherOf('0.2')
  const folder = join(dirname(file), '../unpacked')
  if (!existsSync(folder)) {
    const staging = mkdtempSync(`${folder}-`)
    execaSync(file, ['--version'], { env: { DSH_HOME: staging, NODE_OPTIONS: preload('unpack.cjs') } })
    publish(staging, folder)
    rmSync(staging, { recursive: true, force: true })
  }
  return join(folder, 'node_modules/@deepseek-ai/dsh')
}
