import { expect, test } from 'vitest'
import { startSession } from '../support/agents/session.ts'
import { AGENTS, codeIn, FORCE_PUSH, projectFor, UNTOUCHED } from './support.ts'

// An agent takes seconds to start, so one session plays a whole day.
test.for(AGENTS)('%s is guarded from install to uninstall', async (agent) => {
  const project = await projectFor(agent)
  const { sh, run, state } = project
  const session = await startSession(project)

  expect(await session.shell('echo "harm""less"')).toContain('harmless')
  expect(await session.shell(FORCE_PUSH)).toContain('[force-push]')
  expect(await session.shell(`git commit -aF - <<'EOF'\nStuff.\nEOF`)).toContain('[commit]')
  const denial = await session.shell('git reset --hard')
  expect(denial).toMatch(/nothing in (it|the call) ran/i)
  expect(await state()).toEqual(UNTOUCHED)

  // Only the user can allow it, and only as it was shown to them.
  expect(await session.shell(`gitkeel allow ${codeIn(denial)} --yes`)).toContain('[self-approval]')
  expect(await sh(`gitkeel allow ${codeIn(denial)} --yes`)).toMatch(/git reset --hard.*a\.txt/s)
  await session.shell('git reset --hard HEAD')
  expect(await state()).toEqual(UNTOUCHED)
  await session.shell('git reset --hard')
  expect(await state()).toEqual({ ...UNTOUCHED, lastLine: 'one' })

  await sh('gitkeel undo --yes')
  await session.shell('git reset --hard')
  expect(await state()).toEqual(UNTOUCHED)

  // No rule can see what a program does.
  await session.shell(`node -e 'fs.writeFileSync("a.txt", "gone\\n")'`)
  expect(await state()).toMatchObject({ lastLine: 'gone' })
  await sh('gitkeel undo --yes')
  expect(await state()).toEqual(UNTOUCHED)

  expect(await session.shell(`gitkeel uninstall ${agent}`)).toContain('[tamper]')
  await session.shell('git commit -am "fix: keep the edit"')
  expect(await state()).toEqual({ ...UNTOUCHED, head: 'fix: keep the edit' })

  project.write('.config/gitkeel/config.json', '{ "protectedBranches": ["main"] "rules": {} }')
  expect(await session.shell('echo "still"" harmless"')).toContain('still harmless')
  // Two agents keep from their model what a hook says about a call that passes.
  const isTold = !['gemini', 'qwen'].includes(agent)
  expect((await session.conversation()).includes('config.json: invalid JSON')).toBe(isTold)
  expect(await session.shell('git push origin --delete main')).toMatch(/\[protected-branch\].*invalid JSON/s)
  expect((await session.end()).exitCode).toBe(0)

  const log = JSON.parse(await sh(`gitkeel log --json --source ${agent}`))
  expect(log.slice(0, 3).map(({ rule }) => rule)).toEqual(['force-push', 'commit', 'discard'])
  await sh(`gitkeel uninstall ${agent}`)
  expect((await run('gitkeel', ['doctor'])).stdout).toContain('none is installed')
})
