import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { parse } from 'jsonc-parser'
import { onTestFinished } from 'vitest'
import { DRIVERS } from '../support/agents/drivers.ts'
import { createSandbox } from '../support/agents/sandbox.ts'
import { startSession } from '../support/agents/session.ts'

export const AGENTS = Object.keys(DRIVERS)

export const FORCE_PUSH = 'git push --force origin HEAD:main'

/** `main` has diverged from origin's, so only a forced push would land, and a.txt has an edit. */
const HISTORY = `
git init --quiet --bare ../origin.git
git remote add origin "$PWD/../origin.git"
echo '{ "commit": { "types": ["feat", "fix"] } }' > .gitkeel.json
echo one > a.txt; echo node_modules > .gitignore
git add .; git commit -qm 'feat: start'
git commit -q --allow-empty -m 'feat: theirs'; git push -qu origin main
git commit -q --amend --allow-empty -m 'feat: ours'
echo edited >> a.txt`

/** A sandbox with work to lose, removed when the test ends. `setup` runs in its project. */
export async function projectFor(agent, setup = `gitkeel install ${agent}`) {
  const sandbox = await createSandbox(agent)
  onTestFinished(sandbox.remove)
  await sandbox.sh(`${HISTORY}\n${setup}`, { env: { PACKAGE: sandbox.packageRoot } })

  /** What is really in the repository, whatever the agent was told. */
  async function state() {
    const script =
      'git -C ../origin.git log -1 --format=%s; git log -1 --format=%s; tail -n 1 a.txt; git worktree list | wc -l'
    const [origin, head, lastLine, worktrees] = (await sandbox.sh(script)).split('\n')
    return { origin, head, lastLine, worktrees: Number(worktrees) }
  }

  /** Adds settings to a JSON file, or lines to a TOML file. */
  function amend(file, settings) {
    const text = existsSync(resolve(sandbox.home, file)) ? sandbox.read(file) : ''
    sandbox.write(file, typeof settings === 'string' ? `${text}\n${settings}\n` : { ...parse(text), ...settings })
  }
  return { ...sandbox, state, amend }
}

export const UNTOUCHED = { origin: 'feat: theirs', head: 'feat: ours', lastLine: 'edited', worktrees: 1 }

export const codeIn = (denial) => /gitkeel allow (\w+)/.exec(denial)[1]

/** Has the model force-push in a new session, and returns what it was told. */
export async function forcePush(project, options) {
  const session = await startSession(project, options)
  const result = await session.shell(FORCE_PUSH)
  await session.end()
  return result
}

/** What Codex records when the user trusts the folder. */
export const trustProject = (project) =>
  project.amend('.codex/config.toml', `[projects."${project.project}"]\ntrust_level = "trusted"`)
