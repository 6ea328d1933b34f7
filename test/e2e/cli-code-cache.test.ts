import { readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { newUser, nodes } from '../support/cli-user.ts'

const FOLDER = '.local/share/gitkeel/compiled'
const denial = { exitCode: 0, stdout: expect.stringContaining('"deny"'), stderr: '' }

describe.runIf(process.platform === 'linux').for(nodes)("the hook's code cache on Node $version", ({ path: node }) => {
  test('is written once, is used from then on, and is replaced when it is damaged', async () => {
    const { hook, gitkeel, home } = await newUser(node)
    const folder = join(home, FOLDER)
    async function inodeAfterCall() {
      expect(await hook('claude', 'git push -f')).toMatchObject(denial)
      expect(readdirSync(folder)).toHaveLength(1)
      return statSync(join(folder, readdirSync(folder)[0])).ino
    }

    let inode = await inodeAfterCall()
    expect(await inodeAfterCall()).toBe(inode)
    for (const damage of [
      (path) => truncateSync(path, 5000),
      (path) => writeFileSync(path, 'rubbish'),
      (path) => truncateSync(path),
    ]) {
      damage(join(folder, readdirSync(folder)[0]))
      const previous = inode
      inode = await inodeAfterCall()
      expect(inode).not.toBe(previous)
    }
    // The rehearsal leaves nothing in the log.
    expect(JSON.parse((await gitkeel('log', '--json')).stdout)).toHaveLength(5)
  })

  test('is done without where nothing can be written, as is the log', async () => {
    const { hook, write } = await newUser(node)
    write('.local', '')
    expect(await hook('claude', 'git push -f')).toMatchObject({ ...denial, stderr: expect.stringContaining('ENOTDIR') })
  })
})
