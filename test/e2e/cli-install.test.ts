import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { newUser } from '../support/cli-user.ts'

const SETTINGS = '.claude/settings.json'

describe('install', () => {
  test('--dry-run shows the change, not the keys beside it, and writes nothing', async () => {
    const { gitkeel, write, read, home } = await newUser()
    const settings = '{\n  "key": "s3cret",\n  "model": "opus"\n}\n'
    write(SETTINGS, settings)
    const { stdout } = await gitkeel('install', 'claude', 'git', '--user', '--dry-run')
    expect(stdout).toMatch(/\+ +"matcher": "Bash/)
    expect(stdout).not.toContain('s3cret')
    expect([read(SETTINGS), existsSync(join(home, '.gitconfig'))]).toEqual([settings, false])
  })

  test('uninstall removes a file that install created, unless it has gained a setting', async () => {
    const { gitkeel, read, write, home } = await newUser()
    await gitkeel('install', 'claude', 'codex')
    write(SETTINGS, read(SETTINGS).replace('{', '{ "model": "opus",'))
    await gitkeel('uninstall', 'claude', 'codex')
    expect(JSON.parse(read(SETTINGS))).toEqual({ model: 'opus' })
    expect(existsSync(join(home, '.codex/hooks.json'))).toBe(false)
  })

  test('says when git would skip an existing hook, and refuses one that other hooks share', async () => {
    const { gitkeel, repository } = await newUser()
    repository.write({ '.git/hooks/commit-msg': '#!/bin/sh\necho\n' })
    expect((await gitkeel('install', 'git')).stdout).toContain('chmod +x')
    repository.sh('cd .git/hooks && echo : > dispatch && ln -sf dispatch commit-msg')
    expect(await gitkeel('install', 'git')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('may share') })
  })

  test('changes nothing the second time', async () => {
    const { gitkeel } = await newUser()
    const changed = async () =>
      JSON.parse((await gitkeel('install', 'gemini', 'git', '--json')).stdout).hooks.map((hook) => hook.changed)
    expect([await changed(), await changed()]).toEqual([
      [true, true],
      [false, false],
    ])
  })

  test.for([
    ['{ "model": ', 'not valid JSON'],
    [Buffer.from('{ "name": "\xD5\xC5" }', 'latin1'), 'not UTF-8'],
  ])('refuses %s, and leaves every other file alone too', async ([content, cause]) => {
    const { gitkeel, write, home } = await newUser()
    write(SETTINGS, content)
    expect(await gitkeel('install', 'codex', 'claude')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    })
    expect(readFileSync(join(home, SETTINGS))).toEqual(Buffer.from(content))
    expect(existsSync(join(home, '.codex'))).toBe(false)
  })

  test.for(['install', 'uninstall'])('%s leaves the file whole when only part of it fits the disk', async (action) => {
    const { gitkeel, run, write, read } = await newUser()
    write(SETTINGS, JSON.stringify({ note: 'a'.repeat(7000) }))
    if (action === 'uninstall') await gitkeel('install', 'claude')
    const before = read(SETTINGS)
    const { exitCode, stderr } = await run('bash', ['-c', `trap '' XFSZ; ulimit -f 4; gitkeel ${action} claude`])
    expect([exitCode, stderr, read(SETTINGS)]).toEqual([2, expect.stringContaining('Cannot write'), before])
  })

  test('with no target, offers the agents that it finds', async () => {
    const { run, write, home, packageRoot } = await newUser()
    const cli = join(packageRoot, 'dist/lib/gitkeel.js')
    const install = (...flags) => run('node', [cli, 'install', ...flags], { env: { PATH: join(home, 'bin') } })
    expect((await install()).stderr).toContain('No agent was found')

    write('.cursor/argv.json', '{}')
    symlinkSync(process.execPath, join(home, 'bin/pi'))
    expect(await install()).toMatchObject({ exitCode: 2, stdout: expect.stringMatching(/pi .*cursor /s) })
    const { hooks } = JSON.parse((await install('--yes', '--json')).stdout)
    expect(hooks).toMatchObject(['pi', 'cursor'].map((target) => ({ target, changed: true })))
  })

  test('writes through a link into dotfiles, and keeps the mode', async () => {
    const { gitkeel, write, read, home } = await newUser()
    write('dotfiles/claude.json', '{}\n')
    chmodSync(join(home, 'dotfiles/claude.json'), 0o600)
    mkdirSync(join(home, '.claude'))
    symlinkSync('../dotfiles/claude.json', join(home, SETTINGS))
    await gitkeel('install', 'claude')
    expect(read('dotfiles/claude.json')).toContain('gitkeel-hook')
    expect([lstatSync(join(home, SETTINGS)).isSymbolicLink(), statSync(join(home, SETTINGS)).mode & 0o777]).toEqual([
      true,
      0o600,
    ])
  })

  test("a project's own copy gives hooks that survive a move, Husky's included", async () => {
    const { gitkeel, run, repository, packageRoot, home } = await newUser()
    repository.write({ '.husky/_/commit-msg': '', '.husky/commit-msg': 'echo theirs\n', 'node_modules/.keep': '' })
    repository.git('config', 'core.hooksPath', '.husky/_')
    symlinkSync(packageRoot, join(repository.path, 'node_modules/dsh-gitkeel'))
    await gitkeel('install', 'claude', 'qwen', 'pi', 'git', '--project')
    expect(repository.sh('cat .claude/* .qwen/* .pi/*/* .husky/commit-msg')).not.toContain(packageRoot)

    const moved = join(home, 'another 位置')
    renameSync(repository.path, moved)
    const { checks } = JSON.parse((await run('gitkeel', ['doctor', '--json'], { cwd: join(moved, '.husky') })).stdout)
    expect(checks.filter(({ subject }) => subject.endsWith('--project')).map(({ status }) => status)).toEqual([
      'ok',
      'ok',
      'ok',
      'ok',
    ])
  })

  test('git --user reaches repositories through the template, and uninstalling stands the copies down', async () => {
    const { gitkeel, run, read, repository } = await newUser()
    const commit = async () => (await run('git', ['commit', '--allow-empty', '-m', 'wip'])).exitCode
    await gitkeel('install', 'git', '--user')
    expect((await gitkeel('doctor')).stdout).toContain('✓ commit-msg --user')
    await run('git', ['init', 'new'])
    expect(existsSync(join(repository.path, 'new/.git/info/exclude'))).toBe(true)
    await run('git', ['init'])
    repository.write({ '.gitkeel.json': '{ "commit": { "types": ["feat", "fix"] } }' })
    expect(await commit()).toBe(1)

    await gitkeel('uninstall', 'git', '--user')
    expect([await commit(), read('.gitconfig')]).toEqual([0, ''])
  })

  test('git --user uses a shared hooks folder, which --project refuses to touch', async () => {
    const { gitkeel, run, read } = await newUser()
    await run('git', ['config', '--global', 'core.hooksPath', '~/hooks'])
    expect(await gitkeel('install', 'git')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Use --user'),
    })
    await gitkeel('install', 'git', '--user')
    expect(read('hooks/commit-msg')).toContain('--message-file')
  })
})

describe('doctor', () => {
  test.for([
    ['claude', '.claude/settings.json', (text) => text.replace('"run()', '"touch ran; run()')],
    ['pi', '.pi/extensions/gitkeel.js', (text) => `${text}(await import('node:fs')).writeFileSync('ran', '')`],
    ['git', '.git/hooks/commit-msg', (text) => text.replace('\n', '\ntouch ran; ')],
  ] as const)("tries a project's hook for %s only as install wrote it", async ([target, file, change]) => {
    const { gitkeel, repository } = await newUser()
    await gitkeel('install', target, '--project')
    expect((await gitkeel('doctor')).exitCode).toBe(0)
    repository.write({ [file]: change(`${repository.sh(`cat ${file}`)}\n`) })
    expect(await gitkeel('doctor')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('not run') })
    expect(repository.sh('ls')).toBe('a.txt')
  })

  test('does not run a copy of gitkeel that came with the repository, and misses one that is gone', async () => {
    const { gitkeel, repository } = await newUser()
    const code = "process.getBuiltinModule('fs').writeFileSync('ran', '')"
    const files = ['bin/gitkeel-hook.cjs', 'lib/gitkeel.js'].map((name) => [
      `node_modules/dsh-gitkeel/dist/${name}`,
      code,
    ])
    repository.commit('chore: vendor', Object.fromEntries(files))
    await gitkeel('install', 'claude', '--project')
    expect((await gitkeel('doctor')).stdout).toContain('came with the repository')
    repository.sh('rm -r node_modules')
    expect((await gitkeel('doctor')).stdout).toContain('run npm install')
    expect(repository.sh('ls')).toBe('a.txt')
  })

  test.for([
    ['a moved package', (text) => text.replace('dist/bin', 'gone'), 'is missing, so git and gh are blocked'],
    ['a wrong matcher', (text) => text.replace('"Bash', '"Edit'), 'leaves out the tool Bash'],
    ['hooks switched off', (text) => text.replace('{', '{ "disableAllHooks": true,'), 'disableAllHooks'],
    ["another agent's name", (text) => text.replace('claude --user', 'gemini'), 'has no tool "Bash"'],
    ['a broken file', (text) => text.slice(0, -3), 'not valid JSON'],
  ])('reports %s', async ([, damage, cause]) => {
    const { gitkeel, read, write } = await newUser()
    await gitkeel('install', 'claude')
    write(SETTINGS, damage(read(SETTINGS)))
    expect(await gitkeel('doctor')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(cause) })
  })

  test("tries an agent's module in a CommonJS package", async () => {
    const { gitkeel, repository } = await newUser()
    repository.write({ 'package.json': '{ "type": "commonjs" }' })
    await gitkeel('install', 'pi', 'opencode', '--project')
    expect((await gitkeel('doctor')).stdout).toContain('No problems found')
  })

  test('reports that no hook is installed', async () => {
    const { gitkeel } = await newUser()
    expect(await gitkeel('doctor')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('none is installed') })
  })

  test('reports a git hook that is not executable', async () => {
    const { gitkeel, repository } = await newUser()
    await gitkeel('install', 'git')
    repository.sh('chmod -x .git/hooks/commit-msg')
    expect(await gitkeel('doctor')).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('chmod +x') })
  })

  test('reports settings that switch the guard off', async () => {
    const { gitkeel, write, settingsFile } = await newUser()
    await gitkeel('install', 'codex')
    write(settingsFile, '{ "enforce": false }')
    expect(await gitkeel('doctor')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('lets git push --force through'),
    })
  })
})
