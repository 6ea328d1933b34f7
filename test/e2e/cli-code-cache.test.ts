import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { newUser, nodes } from '../support/cli-user.ts'
import { lacksSandbox } from '../support/programs.ts'

const denial = { exitCode: 0, stdout: expect.stringContaining('"deny"'), stderr: '' }

const partsOfHook = (root) => readdirSync(join(root, 'dist/bin')).filter((name) => /^hook-\w+\.cjs$/.test(name))

/** The other tests share one package, and so one cache. */
async function userWithOwnCopy(node) {
  const user = await newUser(node)
  const root = join(user.home, 'package')
  cpSync(user.packageRoot, root, { recursive: true, filter: (path) => path !== join(user.packageRoot, 'node_modules') })
  symlinkSync(dirname(user.packageRoot), join(user.home, 'node_modules'))
  const input = JSON.stringify({ tool_input: { command: 'git push -f' } })
  function call(...wrapper) {
    const [program, ...args] = [...wrapper, 'node', join(root, 'dist/bin/gitkeel-hook.cjs'), 'claude']
    return user.run(program, args, { input })
  }
  return { ...user, root, call, folder: join(root, 'node_modules/.cache/gitkeel') }
}

describe.runIf(process.platform === 'linux').for(nodes)('the code cache on Node $version', ({ path: node }) => {
  test('is filled by the second call, is used from then on, and is replaced when it is damaged', async () => {
    const { call, gitkeel, folder } = await userWithOwnCopy(node)
    const files = () => (existsSync(folder) ? readdirSync(folder) : []).map((name) => join(folder, name))
    async function afterCall() {
      expect(await call()).toMatchObject(denial)
      return files().map((file) => ({ isFilled: statSync(file).size > 0, inode: statSync(file).ino }))
    }

    for (const damage of [
      () => {},
      (file) => truncateSync(file, 5000),
      (file) => writeFileSync(file, 'rubbish'),
      (file) => writeFileSync(file, readFileSync(file).fill(0xff, 2000, 9000)),
    ]) {
      files().forEach(damage)
      expect(await afterCall()).toContainEqual(expect.objectContaining({ isFilled: false }))
      const second = await afterCall()
      expect(second.filter(({ isFilled }) => !isFilled)).toEqual([])
      expect(await afterCall()).toEqual(second)
    }
    // The rehearsal leaves nothing in the log.
    expect(JSON.parse((await gitkeel('log', '--json')).stdout)).toHaveLength(12)
  })

  test('survives hooks that run at once, and goes with uninstall', async () => {
    const { call, run, root, folder } = await userWithOwnCopy(node)
    await call()
    for (const reply of await Promise.all(Array.from({ length: 6 }, () => call()))) expect(reply).toMatchObject(denial)
    expect(readdirSync(folder).length).toBeLessThanOrEqual(partsOfHook(root).length)
    await run('node', [join(root, 'dist/lib/gitkeel.js'), 'uninstall', 'claude'])
    expect(existsSync(folder)).toBe(false)
  })

  test('serves the command line too, which writes it only for check and lint', async () => {
    const { run, root, folder, write, home } = await userWithOwnCopy(node)
    const gitkeel = (...args) => run('node', [join(root, 'dist/lib/gitkeel.js'), ...args])
    await gitkeel('install', 'claude', '--dry-run')
    expect(existsSync(folder)).toBe(false)

    write('ship.sh', 'git push -f')
    const sizes = []
    for (let call = 0; call < 3; call++) {
      const { exitCode, stdout, stderr } = await gitkeel('lint', '--json', join(home, 'ship.sh'))
      expect([exitCode, JSON.parse(stdout).findings.length, stderr]).toEqual([1, 1, ''])
      sizes.push(statSync(join(folder, readdirSync(folder)[0])).size)
    }
    expect(sizes).toEqual([0, sizes[2], expect.toSatisfy((size) => size > 0)])
  })

  test.skipIf(lacksSandbox)("is kept with the user's data when the package is read-only", async () => {
    const { call, root, home } = await userWithOwnCopy(node)
    expect(await call('bwrap', '--dev-bind', '/', '/', '--ro-bind', root, root)).toMatchObject(denial)
    expect(readdirSync(join(home, '.local/share/gitkeel/compiled'))).not.toEqual([])
  })

  test('is done without where nothing can be written, as is the log', async () => {
    const { call, write } = await userWithOwnCopy(node)
    write('.local', '')
    write('package/node_modules', '')
    expect(await call()).toMatchObject({ ...denial, stderr: expect.stringContaining('ENOTDIR') })
  })
})
