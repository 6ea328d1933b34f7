import { readdirSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { newUser } from '../support/cli-user.ts'

const RESET = 'git reset --hard'

/** Someone whose agent cannot ask, and has just been denied a reset that would lose an edit. */
async function userWithRequest() {
  const user = await newUser()
  user.repository.write({ 'a.txt': 'edited\n' })
  const send = async (command) => (await user.hook('codex', command)).stdout
  const [, code] = /gitkeel allow (\w+)/.exec(await send(RESET))
  return { ...user, send, code, allow: () => user.gitkeel('allow', code, '--yes') }
}

test('shows what is at stake, and lets one of several attempts through', async () => {
  const { allow, send } = await userWithRequest()
  expect(await allow()).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/Codex.*--hard.*a\.txt/s) })
  const replies = await Promise.all([send(RESET), send(RESET), send(RESET)])
  expect(replies.filter((reply) => reply === '')).toHaveLength(1)
})

test('holds only in the folder of the request', async () => {
  const { allow, run, repository } = await userWithRequest()
  repository.write({ 'inner/b.txt': '' })
  await allow()
  const input = JSON.stringify({ cwd: join(repository.path, 'inner'), tool_input: { command: RESET } })
  expect((await run('gitkeel-hook', ['codex'], { input })).stdout).toContain('[discard]')
})

test('does not hold once more is at stake', async () => {
  const { allow, send, repository } = await userWithRequest()
  await allow()
  repository.sh('echo new > b.txt; git add b.txt')
  expect(await send(RESET)).toContain('more is at stake')
})

test('never lifts a denial', async () => {
  const { allow, send, write, settingsFile } = await userWithRequest()
  await allow()
  write(settingsFile, '{ "rules": { "discard": "deny" } }')
  for (const reply of [await send(RESET), await send(`${RESET}; git push -f`)]) {
    expect([reply.includes('"deny"'), reply.includes('gitkeel allow')]).toEqual([true, false])
  }
})

test.runIf(process.platform === 'linux')('lapses after ten minutes', async () => {
  const { allow, send, home } = await userWithRequest()
  await allow()
  const folder = join(home, '.local/share/gitkeel/allow')
  const earlier = new Date(Date.now() - 11 * 60_000)
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), earlier, earlier)
  expect(await send(RESET)).toContain('[discard]')
})

test('needs a waiting code, and a terminal or --yes', async () => {
  const { gitkeel, send, code } = await userWithRequest()
  const refusal = (cause) => ({ exitCode: 2, stderr: expect.stringContaining(cause) })
  expect(await gitkeel('allow', '../../', '--yes')).toMatchObject(refusal('No call is waiting'))
  expect(await gitkeel('allow', code)).toMatchObject(refusal('no terminal'))
  expect(await send(RESET)).toContain('[discard]')
})
