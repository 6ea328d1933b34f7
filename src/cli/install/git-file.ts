import { spawnSync } from 'node:child_process'
import { constants, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { basename, isAbsolute, join, resolve } from 'node:path'
import { findExecutable } from '../../repo/executable.ts'
import { statOf } from '../../repo/files.ts'
import { ownFolders } from '../../repo/own-folders.ts'
import { withSlashes } from '../../repo/system.ts'
import { quote } from '../../syntax/quote.ts'
import { Failure } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import type { HookScope } from '../agents/agent.ts'
import type { HookText, HookFile } from './hook-file.ts'
import { withLine, withoutLine } from './hook-script.ts'
import {
  COMMIT_WHERE_ADOPTED,
  launcherOf,
  ONLY_ON_THIS_MACHINE,
  projectCopyOf,
  projectRoot,
  thisCopyOf,
} from './launcher.ts'
import { lefthookFile, lefthookSettingsIn } from './lefthook.ts'

const CHECK = 'check --message-file "$1"'

const FROM_TEMPLATE: Message = {
  en: 'Git copies this hook from its template (init.templateDir) into new clones. In an existing one, run git init.',
  zh: 'Git 会把此钩子从模板（init.templateDir）复制到新的仓库。已有的仓库请运行一次 git init。',
}

export const gitFiles = (scope: HookScope): HookFile[] => (scope === 'project' ? projectFiles() : [userFile()])

function projectFiles(): HookFile[] {
  const root = projectRoot()
  const hooks = git('rev-parse', '--git-path', 'hooks')
  if (hooks === undefined) {
    throw new Failure({ en: `${root} is not in a git repository.`, zh: `${root} 不在 git 仓库中。` })
  }
  if (resolve(hooks) === sharedHooks()) {
    throw new Failure({
      en: `All your repositories share the hooks in ${hooks} (core.hooksPath), so this one has none of its own. Use --user.`,
      zh: `你的所有仓库共用 ${hooks} 中的钩子（core.hooksPath），本仓库没有单独的钩子。请使用 --user。`,
    })
  }
  // Husky generates its `_` folder, and runs the hooks of the folder above.
  const folder = resolve(hooks).replace(/(?<=[\\/]\.husky)[\\/]_$/, '')
  const isShared = !/[\\/]\.git[\\/]/.test(folder)
  // Git starts a hook at the top of the work tree. Linked work trees share .git/hooks, but not node_modules.
  const copy = isShared ? projectCopyOf('cli', root) : undefined
  const command = () => `${launcherOf(copy ?? thisCopyOf('cli'))} ${CHECK}`
  const notes = isShared && !copy ? [ONLY_ON_THIS_MACHINE] : []
  const script = scriptAt(join(folder, 'commit-msg'), 'project', command, notes)
  const lefthook = lefthookSettingsIn(root)
  return lefthook ? [script, lefthookFile(lefthook, command)] : [script]
}

/** Setting `core.hooksPath` would switch off every repository's own hooks, so it is used only where it is set. */
function userFile(): HookFile {
  const command = () => `${launcherOf(thisCopyOf('cli'))} ${CHECK} --user`
  const shared = sharedHooks()
  if (shared !== undefined) return scriptAt(join(shared, 'commit-msg'), 'user', command, [COMMIT_WHERE_ADOPTED])

  const ownTemplate = join(ownFolders().config, 'git-template')
  const configured = userPath('init.templateDir')
  const path = join(configured ?? ownTemplate, 'hooks', 'commit-msg')
  // The copies in repositories cannot be found again, so each stands down once the template's hook is uninstalled.
  const whileInstalled = () => `! grep -qs gitkeel ${quote(withSlashes(path))} || ${command()}`

  function register(installed: boolean): void {
    const change = installed ? ['init.templateDir', ownTemplate] : ['--unset', 'init.templateDir']
    if (configured !== (installed ? undefined : ownTemplate)) return
    // Ours takes the place of git's own template, whose `info/exclude` people and tools append to.
    const info = join(ownTemplate, 'info')
    if (installed) {
      mkdirSync(info, { recursive: true })
      writeFileSync(join(info, 'exclude'), '', { flag: 'a' })
    } else if (statOf(join(info, 'exclude'))?.size === 0) rmSync(join(info, 'exclude'))
    if (git('config', '--global', ...change) === undefined) {
      throw new Failure({
        en: 'git could not change init.templateDir in your global configuration',
        zh: 'git 无法修改全局配置中的 init.templateDir',
      })
    }
  }
  return { ...scriptAt(path, 'user', whileInstalled, [FROM_TEMPLATE, COMMIT_WHERE_ADOPTED]), register }
}

function scriptAt(path: string, scope: HookScope, command: () => string, notes: readonly Message[]): HookFile {
  function withHook(text: HookText): string {
    // Some hook managers link every hook to one script, where our line would run for them all.
    if (text !== undefined && !basename(realpathSync(path)).includes('commit-msg')) {
      throw new Failure({
        en: `it is a link to ${realpathSync(path)}, which other hooks may share; make that run gitkeel ${CHECK} for commit-msg`,
        zh: `它链接到 ${realpathSync(path)}，其他钩子可能也在使用；请让它在 commit-msg 时运行 gitkeel ${CHECK}`,
      })
    }
    return withLine(text, command())
  }
  const skipped = whyGitSkips(path)
  return {
    target: 'git',
    scope,
    path,
    mode: 0o755,
    notes: skipped ? [skipped, ...notes] : notes,
    withHook,
    withoutHook: withoutLine,
  }
}

/** A hook that is not executable was perhaps switched off on purpose, so its mode is left to the user. */
export function whyGitSkips(path: string): Message | undefined {
  const mode = statOf(path)?.mode
  // Husky gives its hooks to sh, whatever their mode, and Windows has no such mode.
  if (mode === undefined || mode & constants.S_IXUSR || path.includes('/.husky/') || process.platform === 'win32')
    return undefined
  const cure = `chmod +x ${quote(path)}`
  return {
    en: `Git skips the hook, since it is not executable. Run ${cure}`,
    zh: `钩子不可执行，git 会跳过它。请运行 ${cure}`,
  }
}

const sharedHooks = (): string | undefined => userPath('core.hooksPath')

/** A relative path in the user's configuration means a different folder in each repository. */
function userPath(key: string): string | undefined {
  const path = git('config', '--global', '--includes', '--type=path', key)
  return path && isAbsolute(path) ? resolve(path) : undefined
}

/** Not the guard's runner, which hides the very setting that says where hooks are. */
function git(...args: string[]): string | undefined {
  const program = findExecutable('git', process.env)
  if (!program) throw new Failure({ en: 'git is not on PATH.', zh: 'PATH 中找不到 git。' })
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8' })
  return status === 0 ? stdout.trimEnd() : undefined
}
