import { spawnSync } from 'node:child_process'
import { isAbsolute, join, resolve } from 'node:path'
import { quote } from '../../syntax/quote.ts'
import type { Message } from '../../text/message.ts'
import { Failure } from '../failure.ts'
import { withSlashes } from '../paths.ts'
import { userFolder } from '../user-settings.ts'
import { withLine, withoutLine } from './hook-script.ts'
import { COMMIT_WHERE_ADOPTED, launcherOf, ONLY_ON_THIS_MACHINE, projectCopyOf } from './launcher.ts'
import { projectRoot } from './project.ts'
import type { Scope, Site } from './site.ts'

const CHECK = 'check --message-file "$1"'

const FROM_TEMPLATE: Message = {
  en: 'Git copies this hook from its template (init.templateDir) into new clones. In an existing one, run git init.',
  zh: 'Git 会把此钩子从模板（init.templateDir）复制到新的仓库。已有的仓库请运行一次 git init。',
}

export const gitSite = (scope: Scope): Site => (scope === 'project' ? projectSite() : userSite())

function projectSite(): Site {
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
  const command = () => `${copy ? `node ${copy}` : launcherOf('cli')} ${CHECK}`
  return siteAt(join(folder, 'commit-msg'), 'project', command, isShared && !copy ? [ONLY_ON_THIS_MACHINE] : [])
}

/** Setting `core.hooksPath` would switch off every repository's own hooks, so it is used only where it is set. */
function userSite(): Site {
  const command = () => `${launcherOf('cli')} ${CHECK} --user`
  const shared = sharedHooks()
  if (shared !== undefined) return siteAt(join(shared, 'commit-msg'), 'user', command, [COMMIT_WHERE_ADOPTED])

  const ownTemplate = join(userFolder(), 'git-template')
  const configured = userPath('init.templateDir')
  const path = join(configured ?? ownTemplate, 'hooks', 'commit-msg')
  // The copies in repositories cannot be found again, so each stands down once the template's hook is uninstalled.
  const whileInstalled = () => `! grep -qs gitkeel ${quote(withSlashes(path))} || ${command()}`

  function register(installed: boolean): void {
    const change = installed ? ['init.templateDir', ownTemplate] : ['--unset', 'init.templateDir']
    const isDue = configured === (installed ? undefined : ownTemplate)
    if (isDue && git('config', '--global', ...change) === undefined) {
      throw new Failure({
        en: 'git could not change init.templateDir in your global configuration',
        zh: 'git 无法修改全局配置中的 init.templateDir',
      })
    }
  }
  return { ...siteAt(path, 'user', whileInstalled, [FROM_TEMPLATE, COMMIT_WHERE_ADOPTED]), register }
}

function siteAt(path: string, scope: Scope, command: () => string, notes: readonly Message[]): Site {
  return { target: 'git', scope, path, notes, withHook: (text) => withLine(text, command()), withoutHook: withoutLine }
}

const sharedHooks = (): string | undefined => userPath('core.hooksPath')

/** A relative path in the user's configuration means a different folder in each repository. */
function userPath(key: string): string | undefined {
  const path = git('config', '--global', '--includes', '--type=path', key)
  return path && isAbsolute(path) ? resolve(path) : undefined
}

/** Not the guard's runner, which hides the very setting that says where hooks are. */
function git(...args: string[]): string | undefined {
  const { status, stdout, error } = spawnSync('git', args, { encoding: 'utf8' })
  if (error) throw new Failure({ en: 'git is not on PATH.', zh: 'PATH 中找不到 git。' })
  return status === 0 ? stdout.trimEnd() : undefined
}
