import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { newUser, nodes } from '../support/cli-user.ts'

describe.for(nodes)('on Node $version', ({ path: node }) => {
  test('check judges an argument or standard input, and ast prints the tree', async () => {
    const { gitkeel, run } = await newUser(node)
    const denied = await gitkeel('check', '--json', '--', 'f=-f; git push $f')
    expect(denied.exitCode).toBe(1)
    expect(JSON.parse(denied.stdout)).toMatchObject({
      decision: 'deny',
      findings: [{ rule: 'force-push', start: 15, end: 17 }],
      commands: [{ argv: ['git', 'push', '-f'] }],
    })
    expect(await run('gitkeel', ['check'], { input: 'git status' })).toMatchObject({ exitCode: 0, stderr: '' })
    expect(JSON.parse((await gitkeel('ast', '--json', 'ls -l')).stdout).body[0].words[1].text).toBe('-l')
  })

  test('hooks are installed, pass the doctor, feed the log and are removed', async () => {
    const { gitkeel, run, read, write, repository } = await newUser(node)
    const settings = '{\r\n  // 我的设置\r\n  "model": "opus"\r\n}\r\n'
    write('.gemini/settings.json', settings)
    expect(await gitkeel('install', 'claude', 'codex', 'gemini', 'git')).toMatchObject({ exitCode: 0, stderr: '' })

    const { ok, checks } = JSON.parse((await gitkeel('doctor', '--json')).stdout)
    const hooks = checks.filter(({ subject }) => subject.includes(' --'))
    expect(hooks.map(({ subject, status }) => `${subject}: ${status}`)).toEqual([
      'claude --user: ok',
      'codex --user: problem',
      'gemini --user: ok',
      'commit-msg --project: ok',
    ])
    expect([ok, hooks[1].detail]).toEqual([false, expect.stringContaining('until you trust it')])

    const [{ command }] = JSON.parse(read('.codex/hooks.json')).hooks.PreToolUse[0].hooks
    const secretive = 'TOKEN=s3cret git push -f https://me:s3cret@example.com/a.git'
    const input = JSON.stringify({ cwd: repository.path, tool_name: 'Bash', tool_input: { command: secretive } })
    expect((await run('sh', ['-c', command], { input })).stdout).toContain('"permissionDecision":"deny"')
    const log = (await gitkeel('log', '--json')).stdout
    expect(JSON.parse(log)).toMatchObject([{ source: 'codex', decision: 'deny', rule: 'force-push' }])
    expect(log).not.toMatch(/s3cret|example/)

    const commit = (message) => run('git', ['commit', '--quiet', '--allow-empty', '-m', message])
    expect(await commit('改了一下')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('[commit]') })
    expect(await commit('fix(界面): 改了一下')).toMatchObject({ exitCode: 0, stderr: '' })

    await gitkeel('uninstall', 'claude', 'codex', 'gemini', 'git')
    expect(read('.gemini/settings.json')).toBe(settings)
    expect((await commit('改了一下')).exitCode).toBe(0)
  })

  test('lint reads scripts, hooks, package.json and workflows, and passes over what git ignores', async () => {
    const { gitkeel, repository } = await newUser(node)
    repository.write({
      '.gitignore': 'out/\n',
      'out/a.sh': 'fi\n',
      'node_modules/a/a.sh': 'fi\n',
      '.git/hooks/pre-push': 'fi\n',
      '.github/workflows/ci.yml': 'on: push\njobs:\n  a:\n    steps:\n      - run: echo ${{ github.head_ref }}\n',
      'package.json': '{ "scripts": { "ship": "git push -f" } }',
      '发布 工具/run': '#!/bin/sh\nrm -r "$1/x"\n',
    })
    const { stdout, exitCode } = await gitkeel('lint', '--json', '.')
    expect(
      JSON.parse(stdout).findings.map(({ path, start, rule }) => `${path}:${start.line}:${start.column} ${rule}`),
    ).toEqual([
      '.git/hooks/pre-push:1:1 syntax',
      '.github/workflows/ci.yml:5:19 untrusted-expression',
      'package.json:1:34 force-push',
      '发布 工具/run:2:7 unguarded-rm',
    ])
    expect(exitCode).toBe(1)
  })

  test("rules and the hook follow the user's file and the project's YAML", async () => {
    const { gitkeel, hook, write, home, settingsFile, repository } = await newUser(node)
    write(settingsFile, '\uFEFF{\r\n  "rules": { "force-push": "off" }\r\n}\r\n')
    repository.write({ '.commitlintrc.yml': 'rules:\n  type-enum: [2, always, [feat]]\n' })

    const { rules } = JSON.parse((await gitkeel('rules', '--json')).stdout)
    expect(rules).toContainEqual(
      expect.objectContaining({ id: 'force-push', level: 'off', origin: join(home, settingsFile) }),
    )
    expect(await hook('claude', 'git push -f')).toMatchObject({ exitCode: 0, stdout: '', stderr: '' })
    expect((await hook('claude', 'git commit -m "fix: a"')).stdout).toContain('"deny"')
  })
})

describe('usage', () => {
  test.for([
    [[], 'Usage:'],
    [['chekc'], 'Did you mean check?'],
    [['check', 'git', 'push'], 'too many arguments'],
    [['check', '-C', 'nowhere', 'ls'], 'There is no folder nowhere.'],
    [['check', '--message-file', 'nowhere'], 'Cannot read nowhere: no such file'],
    [['check', '-C', 'a.txt/b', 'ls'], 'There is no folder a.txt/b.'],
    [['ast', '--file', 'a.txt', 'ls'], 'not both'],
    [['lint', 'nowhere'], 'nowhere: no such file'],
    [['install', 'vim'], 'claude, codex, gemini, copilot'],
    [['install', 'claude', '--user', '--project'], 'cannot be used with'],
    [['log', '-n', '0'], 'whole number'],
  ])('gitkeel %j exits 2 and says %j', async ([args, cause]) => {
    expect(await (await newUser()).gitkeel(...args)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    })
  })

  test.for(['check', 'ast', 'rules', 'lint', 'install', 'uninstall', 'doctor', 'allow', 'log'])(
    '%s has help with an example',
    async (name) => {
      const { run } = await newUser()
      const { exitCode, stdout } = await run('gitkeel', [name, '--help'], { env: { LANG: 'zh_CN.UTF-8' } })
      expect([exitCode, stdout]).toEqual([0, expect.stringContaining(`示例：\n  $ gitkeel ${name}`)])
    },
  )

  test('the hook blocks when it is not told which agent calls', async () => {
    expect(await (await newUser()).hook('vim', 'ls')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Usage:'),
    })
  })

  test.for([
    ['gitkeel check ls >&3', 0],
    ["gitkeel check 'git push -f' >&3", 1],
    ['gitkeel lint nowhere >&3 2>&3', 2],
    ['gitkeel check ls >/dev/full', 2],
    ['gitkeel check < .', 2],
    ['gitkeel-hook claude < .', 2],
    [`echo '{"tool_input":{"command":"git push -f"}}' | gitkeel-hook claude >&3`, 2],
    [`echo '{"tool_input":{"command":"ls"}}' | gitkeel-hook gemini >&3`, 0],
  ])('%s, where nothing reads descriptor 3, exits %i with no stack', async ([command, exitCode], { skip }) => {
    skip(process.platform !== 'linux')
    const result = await (await newUser()).run('bash', ['-c', `exec 3> >(:); wait $!; ${command}`])
    expect(result).toMatchObject({ exitCode, stderr: expect.not.stringContaining('    at ') })
  })

  test('the hook waits for an event that arrives late and in pieces', async () => {
    const { run } = await newUser()
    const script = `(printf '{"tool_input":'; sleep 0.3; printf '{"command":"git push -f"}}') | gitkeel-hook claude`
    expect((await run('sh', ['-c', script])).stdout).toContain('"deny"')
  })

  test.runIf(process.platform === 'linux')('colour appears only on a terminal, and not under NO_COLOR', async () => {
    const { run } = await newUser()
    const command = "gitkeel check 'git push -f'"
    const isColoured = async (program, args, env = {}) =>
      (await run(program, args, { env: { TERM: 'xterm-256color', ...env } })).stdout.includes('\u001B[')
    expect([
      await isColoured('script', ['-qc', command, '/dev/null']),
      await isColoured('script', ['-qc', command, '/dev/null'], { NO_COLOR: '1' }),
      await isColoured('sh', ['-c', command]),
    ]).toEqual([true, false, false])
  })
})

describe('check', () => {
  test('--git-bash denies a Windows path with the corrected command, and only notes what can be mended', async () => {
    const { gitkeel } = await newUser()
    expect(await gitkeel('check', '--git-bash', String.raw`cd C:\work`)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('C:/work'),
    })
    expect(await gitkeel('check', '--git-bash', 'make >nul')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('make >/dev/null'),
    })
    expect((await gitkeel('check', String.raw`cd C:\work`)).exitCode).toBe(0)
  })

  test('never shows the text of a file on disk', async () => {
    const { gitkeel, repository } = await newUser()
    repository.write({ token: 's3cret' })
    const { stdout, exitCode } = await gitkeel('check', 'git commit -m "$(cat token)"')
    expect([exitCode, stdout.includes('s3cret')]).toEqual([1, false])
  })

  test.for([
    ['\uFEFFfeat: a\r\n\r\nBody.\r\n', 0],
    ['\n# Please enter a message.\nfeat: a\n', 0],
    ['Merge branch x\n', 0],
    ['feat: a.\n', 1],
    ['# feat: a\n', 1],
  ])('--message-file with %j exits %i', async ([text, exitCode]) => {
    const { gitkeel, repository } = await newUser()
    repository.write({ message: text })
    expect(await gitkeel('check', '--message-file', 'message')).toMatchObject({ exitCode, stderr: '' })
  })

  test('--message-file names UTF-16 as the fault', async () => {
    const { run } = await newUser()
    const input = Buffer.from('\uFEFFfeat: add it\r\n', 'utf16le')
    expect((await run('gitkeel', ['check', '--message-file', '-'], { input })).stdout).toContain('Save it as UTF-8')
  })

  test('--message-file leaves out the diff of git commit --verbose, however large', async () => {
    const { run } = await newUser()
    const input = `feat: a\n# ------------------------ >8 ------------------------\n${'+ line\n'.repeat(700_000)}`
    expect(await run('gitkeel', ['check', '--message-file', '-'], { input })).toMatchObject({ exitCode: 0 })
  })

  test('a faulty setting is named, and the others still count', async () => {
    const { gitkeel, write, settingsFile } = await newUser()
    write(
      settingsFile,
      '{ "unresolved": "never", "protectedBranches": ["main"], "rules": { "pr": "off", "x": "off" } }',
    )
    expect((await gitkeel('check', 'gh pr create')).exitCode).toBe(0)
    expect(await gitkeel('check', 'git push origin :main')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/config\.json: .*unresolved/),
    })
  })
})

describe('lint', () => {
  test('goes on past a path that it cannot read, and marks the SARIF run incomplete', async () => {
    const { gitkeel, repository } = await newUser()
    repository.write({ 'a.sh': 'git push -f\n' })
    const { stdout, exitCode } = await gitkeel('lint', '--format', 'sarif', 'nowhere.sh', 'a.sh', './a.sh')
    expect(JSON.parse(stdout).runs).toMatchObject([
      { results: [{ ruleId: 'force-push' }], invocations: [{ executionSuccessful: false }] },
    ])
    expect(exitCode).toBe(2)
  })

  test('says when a named file holds no shell, and does not follow a link in a circle', async () => {
    const { gitkeel, repository } = await newUser()
    mkdirSync(join(repository.path, 'loop'))
    symlinkSync('..', join(repository.path, 'loop/up'))
    expect(await gitkeel('lint', 'a.txt', 'loop')).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('Skipped a.txt'),
    })
  })

  test("applies the commit types of each file's project", async () => {
    const { run, repository, home } = await newUser()
    repository.write({ '.gitkeel.json': '{ "commit": { "types": ["feat"] } }', 'a.sh': 'git commit -m "fix: a"\n' })
    expect((await run('gitkeel', ['lint', repository.path], { cwd: home })).stdout).toContain('[commit]')
  })
})
