import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { execa, execaSync } from 'execa'
import { packed } from './packed.ts'
import { createRepository, gitEnvironment, temporaryDirectory } from './repository.ts'

export const nodes = (process.env.GITKEEL_TEST_NODES || process.execPath)
  .split(delimiter)
  .map((path) => ({ path, version: execaSync(path, ['--version']).stdout }))

/** Someone with a throwaway home and one repository, who has the packed package's bins and `node` on their PATH. */
export async function newUser(node = process.execPath) {
  const { bin, root } = await packed()
  const home = join(temporaryDirectory(), "张三's home")
  const tools = join(home, 'bin')
  mkdirSync(tools, { recursive: true })
  symlinkSync(node, join(tools, 'node'))

  const repository = createRepository({ 'a.txt': 'one\n' }, join(home, 'my 项目'))
  const env = {
    ...gitEnvironment,
    GIT_CONFIG_GLOBAL: join(home, '.gitconfig'),
    HOME: home,
    PATH: [tools, dirname(bin('gitkeel')), process.env.PATH].join(delimiter),
  }
  const run = (program, args, options = {}) =>
    execa(program, args, {
      cwd: repository.path,
      input: '',
      reject: false,
      ...options,
      extendEnv: false,
      env: { ...env, ...options.env },
    })

  return {
    home,
    repository,
    packageRoot: root,
    settingsFile:
      process.platform === 'darwin' ? 'Library/Preferences/gitkeel/config.json' : '.config/gitkeel/config.json',
    run,
    gitkeel: (...args) => run('gitkeel', args),
    hook: (agent, command, ...flags) => {
      const event = {
        cwd: repository.path,
        tool_name: agent === 'gemini' ? 'run_shell_command' : 'Bash',
        tool_input: { command },
      }
      return run('gitkeel-hook', [agent, ...flags], { cwd: home, input: JSON.stringify(event) })
    },
    read: (path) => readFileSync(join(home, path), 'utf8'),
    write(path, content) {
      mkdirSync(dirname(join(home, path)), { recursive: true })
      writeFileSync(join(home, path), content)
    },
  }
}
