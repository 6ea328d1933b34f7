// The package as a user gets it: packed, then installed outside the checkout. Run `npm run build` first.
import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { execa } from 'execa'
import { checkout } from './manual.ts'

export interface Packed {
  readonly tarball: string
  /** A project that has installed the tarball. Its path has a space and Chinese in it. Tests share it: only read. */
  readonly project: string
  /** The installed package. */
  readonly root: string
  /** The link that npm made for a bin, such as `gitkeel`. */
  bin(name: string): string
}

const TARBALL = 'dsh-gitkeel.tgz'
const PROJECT = 'my 项目'

/** Packs the built package into `folder`, with `changes` made to its manifest, and returns the tarball's path. */
export async function pack(folder: string, changes: object = {}): Promise<string> {
  // A copy without scripts is packed, since `prepare` would rebuild dist/ under the tests that are running.
  const copy = mkdtempSync(join(folder, 'package-'))
  const manifest = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8')) as { files: string[] }
  for (const name of new Set([...manifest.files.map((pattern) => pattern.split('/')[0]!), 'README.md', 'LICENSE'])) {
    if (existsSync(join(checkout, name))) cpSync(join(checkout, name), join(copy, name), { recursive: true })
  }
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {}, ...changes }))
  const { stdout } = await execa('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: copy })
  rmSync(copy, { recursive: true })
  return join(folder, stdout)
}

async function install(): Promise<Packed> {
  const staging = mkdtempSync(join(tmpdir(), 'gitkeel-packing-'))
  try {
    renameSync(await pack(staging), join(staging, TARBALL))
    // Test files run in separate processes, and share an installation through a folder named for its content.
    const digest = createHash('sha256').update(readFileSync(join(staging, TARBALL)))
    const shared = join(tmpdir(), `gitkeel-packed-${digest.digest('hex').slice(0, 16)}`)
    if (!existsSync(shared)) {
      const cwd = join(staging, PROJECT)
      mkdirSync(cwd)
      writeFileSync(join(cwd, 'package.json'), '{ "private": true, "type": "module" }\n')
      await execa('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', `../${TARBALL}`], { cwd })
      publish(staging, shared)
    }
    const project = join(shared, PROJECT)
    return {
      tarball: join(shared, TARBALL),
      project,
      root: join(project, 'node_modules/dsh-gitkeel'),
      bin: (name) => join(project, 'node_modules/.bin', name),
    }
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
}

/** Moves a finished folder into place, unless another process has put its own there. */
export function publish(staging: string, shared: string): void {
  try {
    renameSync(staging, shared)
  } catch (error) {
    const anotherProcessWasFirst = existsSync(shared)
    if (!anotherProcessWasFirst) throw error
  }
}

let installation: Promise<Packed> | undefined

export const packed = (): Promise<Packed> => (installation ??= install())
