import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { execa } from 'execa'
import { DRIVERS, type Driver } from './drivers.ts'

export const TOOLS = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dsh-gitkeel-ci')
export const AGENTS_PREFIX = join(TOOLS, 'agents')

/** Its main package would install hooks in this checkout, so only the binary is taken. */
const LEFTHOOK = { package: `lefthook-linux-${process.arch}`, version: '2.3.3' }
export const LEFTHOOK_FOLDER = join(AGENTS_PREFIX, 'lib/node_modules', LEFTHOOK.package, 'bin')

function isInstalled(driver: Pick<Driver, 'package' | 'version'>): boolean {
  const manifest = join(AGENTS_PREFIX, 'lib/node_modules', driver.package, 'package.json')
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === driver.version
}

/** Installs the pinned agents that are not there yet, from their makers' packages. Vitest calls it by this name. */
export async function setup(): Promise<void> {
  const missing = [...Object.values(DRIVERS), LEFTHOOK].filter((driver) => !isInstalled(driver))
  if (missing.length === 0) return
  // These two put their binary in place with a script.
  const scripts = `--allow-scripts=${DRIVERS.claude.package},${DRIVERS.opencode.package}`
  const packages = missing.map((driver) => `${driver.package}@${driver.version}`)
  await execa('npm', ['install', '--global', '--prefix', AGENTS_PREFIX, '--no-audit', scripts, ...packages])
}
