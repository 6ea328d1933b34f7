// An agent runs the command when its hook is silent, so each of these must end in an answer.
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { runInThisContext } from 'node:vm'
import { describe, expect, test } from 'vitest'
import { newUser } from '../support/cli-user.ts'

const SETTINGS = '.claude/settings.json'
const DENIAL = { exitCode: 0, stdout: expect.stringContaining('[force-push]') }

const eventOf = (command, rest = {}) => JSON.stringify({ tool_name: 'Bash', tool_input: { command }, ...rest })

/** Runs the command that `install` wrote, as Claude Code would. */
function runInstalled({ read, run, repository }, command, env = {}) {
  const [{ hooks }] = JSON.parse(read(SETTINGS)).hooks.PreToolUse
  const input = eventOf(command, { cwd: repository.path })
  return run('/bin/sh', ['-c', hooks[0].command], { input, env: { CLAUDE_PROJECT_DIR: repository.path, ...env } })
}

describe('limits', () => {
  test('a command that exhausts the heap is denied, and a long one that does not is judged', async () => {
    const { run } = await newUser()
    const send = (command) =>
      run('gitkeel-hook', ['claude'], { input: eventOf(command), env: { NODE_OPTIONS: '--max-old-space-size=48' } })
    expect(await send('git add a b c d e\n'.repeat(200_000))).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/"deny".*could not judge this call/),
    })
    expect(await send(`echo ${'a'.repeat(100_000)}; git push -f`)).toMatchObject(DENIAL)
  })

  test.runIf(process.platform === 'linux')('a limit on address space changes no answer', async () => {
    const { run } = await newUser()
    const input = eventOf('git push -f')
    expect(await run('sh', ['-c', 'ulimit -v 4000000; gitkeel-hook claude'], { input })).toMatchObject(DENIAL)
  })
})

describe("the hook's files", () => {
  const partsIn = (folder) => readdirSync(folder).filter((name) => /^hook-.*\.cjs$/.test(name))

  test('use none but the main one while they load, so that they can load in any order', async () => {
    const folder = join((await newUser()).packageRoot, 'dist/bin')
    const main = {}
    const used = []
    const unloaded = (id) => new Proxy({}, { get: (_, name) => void used.push(`${id} ${String(name)}`) })
    const require = (id) =>
      id === './hook-main.cjs' ? main : id[0] === '.' ? unloaded(id) : process.getBuiltinModule(id)
    for (const name of new Set(['hook-main.cjs', ...partsIn(folder)])) {
      const file = join(folder, name)
      runInThisContext(readFileSync(file, 'utf8'))(name === 'hook-main.cjs' ? main : {}, require, file, folder)
    }
    expect([partsIn(folder).length, used]).toEqual([6, []])
  })

  test('let no force push through when any one of them is damaged', async () => {
    const { packageRoot, repository, run } = await newUser()
    for (const name of partsIn(join(packageRoot, 'dist/bin')).filter((name) => name !== 'hook-main.cjs')) {
      const copy = join(repository.path, name)
      for (const folder of ['dist/bin', 'wasm'])
        cpSync(join(packageRoot, folder), join(copy, folder), { recursive: true })
      truncateSync(join(copy, 'dist/bin', name), 1000)
      const input = eventOf('git push -f', { cwd: repository.path })
      const { exitCode, stdout } = await run('node', [join(copy, 'dist/bin/gitkeel-hook.cjs'), 'claude'], { input })
      expect(exitCode === 2 || stdout.includes('"deny"'), name).toBe(true)
    }
  })
})

describe('a hook that cannot start', () => {
  test('blocks git and nothing else while its package is damaged', async () => {
    const user = await newUser()
    const copy = join(user.repository.path, 'node_modules/dsh-gitkeel')
    cpSync(join(user.packageRoot, 'dist/bin'), join(copy, 'dist/bin'), { recursive: true })
    truncateSync(join(copy, 'dist/bin/hook-main.cjs'), 1000)
    await user.gitkeel('install', 'claude', '--project')
    const inProject = { ...user, read: (file) => user.repository.sh(`cat ${file}`) }

    expect(await runInstalled(inProject, 'git push -f')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Run npm install'),
    })
    expect(await runInstalled(inProject, 'npm install')).toMatchObject({ exitCode: 0, stdout: '' })
  })

  test('is not the result of another Node on PATH', async () => {
    const user = await newUser()
    await user.gitkeel('install', 'claude')
    rmSync(join(user.home, 'bin/node'))
    symlinkSync('/usr/bin/false', join(user.home, 'bin/node'))
    expect(await runInstalled(user, 'git push -f')).toMatchObject(DENIAL)
  })
})

describe('a faulty settings file', () => {
  test.for([
    ['a missing comma', '{ "protectedBranches": ["main"] "rules": {} }'],
    ['a name in place of a list', '{ "protectedBranches": "main" }'],
    ['an empty name', '{ "protectedBranches": ["main", ""] }'],
    ['UTF-16', Buffer.from('\uFEFF{ "protectedBranches": ["main"] }', 'utf16le')],
  ])('with %s keeps the branch protected, and is told once to each session', async ([, content]) => {
    const { run, write, settingsFile } = await newUser()
    write(settingsFile, content)
    async function send(command, session_id) {
      const { stdout } = await run('gitkeel-hook', ['claude'], { input: eventOf(command, { session_id }) })
      return stdout && JSON.parse(stdout)
    }
    const notice = expect.stringContaining('config.json')
    const told = {
      systemMessage: notice,
      hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext: notice },
    }

    expect([await send('ls', 'one'), await send('ls', 'one'), await send('ls', 'two')]).toEqual([told, '', told])
    const { hookSpecificOutput } = await send('git push origin --delete main', 'one')
    expect(hookSpecificOutput).toMatchObject({ permissionDecision: 'deny', permissionDecisionReason: notice })
  })
})

test('a hook from release 0.1.0 still guards, and the doctor says to install it again', async () => {
  const user = await newUser()
  const { gitkeel, write, read, packageRoot } = user
  const hooksOf = (event, matcher, agent, rest) => {
    const command = `node '${packageRoot}/dist/bin/gitkeel-hook.cjs' ${agent} --user`
    return JSON.stringify({ hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command, ...rest }] }] } })
  }
  write(SETTINGS, hooksOf('PreToolUse', 'Bash', 'claude', { timeout: 10 }))
  write('.gemini/settings.json', hooksOf('BeforeTool', 'run_shell_command', 'gemini', { timeout: 10_000 }))
  expect(await runInstalled(user, 'git push -f')).toMatchObject(DENIAL)
  expect(await gitkeel('doctor')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/! claude .*PowerShell.*install claude again.*! gemini .*install gemini again/s),
  })

  await gitkeel('install', 'claude', 'gemini')
  expect(JSON.parse(read(SETTINGS)).hooks.PreToolUse).toMatchObject([{ hooks: [{ timeout: 10 }] }])
  expect((await gitkeel('doctor')).stdout).toContain('No problems found')
  await gitkeel('uninstall', 'claude')
  expect(read(SETTINGS)).not.toContain('gitkeel')
})
