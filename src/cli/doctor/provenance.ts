// A project's hook comes with its clone, and may hold any command. Looking at a project must not run a stranger's code.
import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { runGitSync } from '../../repo/git.ts'
import type { Message } from '../../text/message.ts'
import type { HookFile } from '../install/hook-file.ts'
import { PROJECT_PACKAGE, projectCopyOf, projectRoot, thisCopyOf } from '../install/launcher.ts'

/** As a path from the top of the project, and not the end of one on this machine. */
const NAMES_PROJECTS_COPY = new RegExp(`(?:[\\s"']|\\$1/)${PROJECT_PACKAGE}/`)

const NOT_INSTALLED: Message = {
  en: "it needs the project's copy of gitkeel; run npm install",
  zh: '它需要项目自己的 gitkeel；请运行 npm install',
}

const COMMITTED: Message = {
  en: 'not run, since its copy of gitkeel came with the repository; if you trust that, run npx gitkeel doctor',
  zh: '未运行，因为它所用的 gitkeel 是随仓库提交的；如果信任它，请运行 npx gitkeel doctor',
}

const notOurs = (command: string): Message => ({
  en: `not run, since it differs from what this release writes; run ${command} again`,
  zh: `未运行，因为它与当前版本写入的内容不同；请重新运行 ${command}`,
})

/** Undefined for a hook that may be tried. */
export function whyNotTried({ scope, target, withHook }: HookFile, text: string): Message | undefined {
  if (scope === 'user') return undefined
  const root = projectRoot()
  const lines = (content: string) => content.replaceAll('\r\n', '\n')
  if (lines(withHook(text)) !== lines(text)) {
    const lacksItsCopy = NAMES_PROJECTS_COPY.test(text) && !projectCopyOf('cli', root)
    return lacksItsCopy ? NOT_INSTALLED : notOurs(`gitkeel install ${target} --project`)
  }
  return isCommitted(join(root, PROJECT_PACKAGE), root) ? COMMITTED : undefined
}

/** A copy that is running already needs no more trust. */
function isCommitted(folder: string, root: string): boolean {
  if (!existsSync(folder)) return false
  const real = realpathSync(folder)
  if (realpathSync(thisCopyOf('cli').path).startsWith(real)) return false
  return runGitSync(['ls-files', '--', `:(literal)${real}`], { cwd: root }).stdout.length > 0
}
