// Lefthook writes every hook anew whenever its settings change, so it has to be told about our check too.
import { join } from 'node:path'
import { namesIn, readText } from '../../repo/files.ts'
import { Failure } from '../../text/failure.ts'
import type { HookText, HookFile } from './hook-file.ts'
import { MARK } from './launcher.ts'

const OUR_LINE = new RegExp(
  `^commit-msg: \\{ commands: \\{ gitkeel: \\{ run: (".*") \\} \\} \\}${MARK}\\r?(?:\\n|$)`,
  'm',
)

const KEEP_IT_LOCAL = {
  en: 'Lefthook rewrites the hooks, so the check is in its local settings too. Keep that file out of your commits.',
  zh: 'Lefthook 会重写钩子，因此该检查也写入了它的本地设置。请不要提交该文件。',
}

/** Lefthook's personal settings, where a project uses lefthook and its own settings do not run gitkeel. */
export function lefthookSettingsIn(root: string): string | undefined {
  const names = [...namesIn(root), ...namesIn(join(root, '.config')).map((name) => `.config/${name}`)]
  const find = (stem: string) =>
    names.find((name) => new RegExp(`^(\\.|\\.config/)?${stem}\\.(ya?ml|toml|jsonc?)$`).test(name))
  const [shared, local] = [find('lefthook'), find('lefthook-local')]
  const runsGitkeel = (name: string | undefined) =>
    name && /gitkeel\S* check/.test(readText(join(root, name))?.replace(OUR_LINE, '') ?? '')
  if (!shared || runsGitkeel(shared) || runsGitkeel(local)) return undefined
  return join(root, local ?? shared.replace(/lefthook\.\w+$/, 'lefthook-local.yml'))
}

/** `command` takes the message's file as `$1`. */
export function lefthookFile(path: string, command: () => string): HookFile {
  function withHook(content: HookText = ''): string {
    const run = command().replace('$1', '{1}')
    const line = `commit-msg: { commands: { gitkeel: { run: ${JSON.stringify(run)} } } }${MARK}\n`
    if (OUR_LINE.test(content)) return content.replace(OUR_LINE, () => line)
    if (/\.ya?ml$/.test(path) && !/^\uFEFF?(["']?commit-msg|\{)/m.test(content)) {
      return content + (/[^\n]$/.test(content) ? '\n' : '') + line
    }
    throw new Failure({
      en: `lefthook would overwrite the hook; add a commit-msg job that runs ${run}`,
      zh: `lefthook 会覆盖该钩子；请添加一个运行 ${run} 的 commit-msg 任务`,
    })
  }
  const withoutHook = (text: string): HookText => text.replace(OUR_LINE, '') || undefined
  return { target: 'git', scope: 'project', path, withHook, withoutHook, notes: [KEEP_IT_LOCAL] }
}

/** Our job in lefthook's settings, as a line of a hook script. */
export function lefthookLine(text: string): string | undefined {
  const run = OUR_LINE.exec(text)?.[1]
  return run && (JSON.parse(run) as string).replace('{1}', () => '$1')
}
