// The life of an installation, with the commands that docs/install.md gives.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createWorld, dsh, registryEnv, type World } from '../support/host-world.ts'
import { readPage } from '../support/manual.ts'
import { bash } from '../support/model.ts'
import { pack } from '../support/packed.ts'

const manual = readPage('docs/install.md')

let world: World
let env: Record<string, string | undefined>

beforeAll(async () => {
  const scripts = { Go: [bash('git push --force'), bash('git commit -m oops'), bash('echo fine')] }
  world = await createWorld({ scripts, plugin: false, locale: 'en' })
  const saved = join(world.home, world.host === '0.1' ? 'settings.yaml' : 'plugins/dsh-gitkeel/settings.yaml')
  mkdirSync(dirname(saved), { recursive: true })
  appendFileSync(saved, 'gitkeel:\n  commitInstructions: Be brief.\n')
  env = await registryEnv()
})
afterAll(() => world.close())

async function follow(command: string) {
  expect(manual).toContain(command.replace('0.2.1', '0.2.0'))
  await dsh(world, command.replace('--profile web', '--profile headless').split(' ').slice(1), env)
}

const inProfile = (path: string) => join(world.home, 'profiles/headless', path)
const readJson = (path: string) => JSON.parse(readFileSync(inProfile(path), 'utf8'))
const results = async () => JSON.parse((await dsh(world, ['--profile', 'headless', 'Go'])).stdout)
const guarded = [expect.stringContaining('[force-push]'), expect.stringContaining('Be brief.'), 'fine\n']

test('added to a fresh profile, the tarball guards the host', async () => {
  await pack(world.repo, { version: '0.2.0' })
  await follow('dsh plugin --profile web add ./dsh-gitkeel-0.2.0.tgz')
  expect(await results()).toEqual(guarded)
})

test('a newer tarball takes its place, and the settings stay', async () => {
  await pack(world.repo, { version: '0.2.1' })
  await follow('dsh plugin --profile web add ./dsh-gitkeel-0.2.1.tgz')
  expect(readJson('node_modules/dsh-gitkeel/package.json').version).toBe('0.2.1')
  expect(readJson('package.json').dsh.profile.bundles.filter((name) => name === 'dsh-gitkeel')).toHaveLength(1)
  expect(await results()).toEqual(guarded)
})

test('after removal the profile has no trace of it, and git gets the push', async () => {
  await follow('dsh plugin --profile web remove dsh-gitkeel')
  expect(existsSync(inProfile('node_modules/dsh-gitkeel'))).toBe(false)
  expect(JSON.stringify(readJson('package.json'))).not.toContain('gitkeel')
  expect((await dsh(world, ['--profile', 'headless', '--dump-config'])).stdout).not.toMatch(/id: gitkeel|access-ask/)
  expect((await results())[0]).toContain('No configured push destination')
})
