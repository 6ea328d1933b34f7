import { expect, test } from 'vitest'
import { LEFTHOOK_FOLDER } from '../support/agents/install.ts'
import { projectFor } from './support.ts'

test("git's hook survives lefthook's rewriting of the hooks, beside the project's own job", async () => {
  const { sh, run, write, read } = await projectFor('pi', '')
  const env = { LEFTHOOK_BIN: `${LEFTHOOK_FOLDER}/lefthook` }
  const commit = (message) => run('git', ['commit', '--allow-empty', '-m', message], { env })
  write('../project/lefthook.yml', 'pre-commit:\n  jobs:\n    - run: "true"\n')
  await sh('"$LEFTHOOK_BIN" install; gitkeel install git', { env })
  expect((await commit('Bad one')).all).toContain('[commit]')

  await sh(`printf 'commit-msg:\\n  jobs:\\n    - run: touch ../theirs\\n' >> lefthook.yml; "$LEFTHOOK_BIN" install`, {
    env,
  })
  expect(read('../project/.git/hooks/commit-msg')).not.toContain('gitkeel install')
  expect(await commit('Bad one')).toMatchObject({ exitCode: 1, all: expect.stringContaining('[commit]') })
  expect([(await commit('fix: good')).exitCode, read('../theirs')]).toEqual([0, ''])
  expect(await sh('gitkeel doctor')).toContain('✓ commit-msg --project')

  await sh('gitkeel uninstall git; test ! -e lefthook-local.yml')
  expect((await commit('Bad one')).exitCode).toBe(0)
})
