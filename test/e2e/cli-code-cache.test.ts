import { existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { newUser, nodes } from '../support/cli-user.ts'

const FOLDER = '.local/share/gitkeel/compiled'
const denial = { exitCode: 0, stdout: expect.stringContaining('"deny"'), stderr: '' }

describe.runIf(process.platform === 'linux').for(nodes)("the hook's code cache on Node $version", ({ path: node }) => {
  test('is filled by the second call, is used from then on, and is replaced when it is damaged', async () => {
    const { hook, gitkeel, home } = await newUser(node)
    const folder = join(home, FOLDER)
    const file = () => join(folder, readdirSync(folder)[0])
    async function afterCall() {
      expect(await hook('claude', 'git push -f')).toMatchObject(denial)
      expect(readdirSync(folder)).toHaveLength(1)
      const { size, ino } = statSync(file())
      return { filled: size > 0, ino }
    }

    for (const damage of [
      () => {},
      () => truncateSync(file(), 5000),
      () => writeFileSync(file(), 'rubbish'),
      () => writeFileSync(file(), readFileSync(file()).fill(0xff, 2000, 90_000)),
    ]) {
      damage()
      expect(await afterCall()).toMatchObject({ filled: false })
      const second = await afterCall()
      expect(second.filled).toBe(true)
      expect(await afterCall()).toEqual(second)
    }
    // The rehearsal leaves nothing in the log.
    expect(JSON.parse((await gitkeel('log', '--json')).stdout)).toHaveLength(12)
  })

  test('survives hooks that run at once, and goes with uninstall', async () => {
    const { hook, gitkeel, home } = await newUser(node)
    await hook('claude', 'ls')
    const replies = await Promise.all(Array.from({ length: 6 }, () => hook('claude', 'git push -f')))
    for (const reply of replies) expect(reply).toMatchObject(denial)
    expect(readdirSync(join(home, FOLDER))).toHaveLength(1)
    await gitkeel('uninstall', 'claude')
    expect(existsSync(join(home, FOLDER))).toBe(false)
  })

  test('is done without where nothing can be written, as is the log', async () => {
    const { hook, write } = await newUser(node)
    write('.local', '')
    expect(await hook('claude', 'git push -f')).toMatchObject({ ...denial, stderr: expect.stringContaining('ENOTDIR') })
  })
})
