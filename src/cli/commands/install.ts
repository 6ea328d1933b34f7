import { structuredPatch } from 'diff'
import { printable } from '../../report/paint.ts'
import { Failure } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { cannotWrite, causeOf } from '../file-errors.ts'
import { readSite, siteOf, writeSite } from '../install/site-file.ts'
import type { Scope, Site, Target } from '../install/site.ts'
import { paint, print, printJson, say, type ExitCode } from '../output.ts'
import { shortPath } from '../paths.ts'

export interface InstallOptions {
  readonly user?: boolean
  readonly project?: boolean
  readonly dryRun?: boolean
  readonly json?: boolean
}

type Action = 'install' | 'uninstall'

interface Change {
  readonly site: Site
  readonly before: string
  readonly after: string
}

const OUTCOMES: Record<Action, Record<'done' | 'planned' | 'needless', Message>> = {
  install: {
    done: { en: 'installed in', zh: '已安装到' },
    planned: { en: 'would be installed in', zh: '将安装到' },
    needless: { en: 'already installed in', zh: '此前已安装到' },
  },
  uninstall: {
    done: { en: 'removed from', zh: '已移除，位置：' },
    planned: { en: 'would be removed from', zh: '将移除，位置：' },
    needless: { en: 'not installed in', zh: '未安装于' },
  },
}

export function changeHooks(action: Action, targets: readonly Target[], options: InstallOptions): ExitCode {
  // Every file is read before any is written, so that one unreadable file stops the whole call.
  const changes = [...new Set(targets)].map((target) => plan(action, siteOf(target, scopeOf(target, options))))
  for (const change of changes) {
    if (!options.dryRun) apply(action, change)
    if (!options.json) print(describe(action, change, options.dryRun))
  }

  if (options.json) printJson({ dryRun: options.dryRun === true, hooks: changes.map(summaryOf) })
  else if (action === 'install' && !options.dryRun) printNotes(changes)
  return 0
}

/** An agent is set up once for all projects. Git's hooks belong to a repository. */
function scopeOf(target: Target, { user, project }: InstallOptions): Scope {
  return user || (!project && target !== 'git') ? 'user' : 'project'
}

function plan(action: Action, site: Site): Change {
  try {
    const before = readSite(site)
    return { site, before, after: action === 'install' ? site.withHook(before) : site.withoutHook(before) }
  } catch (error) {
    const cause = causeOf(error)
    throw new Failure({
      en: `Cannot edit ${site.path}: ${cause.en}. Nothing was changed.`,
      zh: `无法修改 ${site.path}：${cause.zh}。未做任何更改。`,
    })
  }
}

function apply(action: Action, { site, before, after }: Change): void {
  try {
    if (after !== before) writeSite(site, after)
    site.register?.(action === 'install')
  } catch (error) {
    throw cannotWrite(site.path, error)
  }
}

function summaryOf({ site: { target, scope, path }, before, after }: Change): object {
  return { target, scope, path, changed: after !== before }
}

function describe(action: Action, { site, before, after }: Change, dryRun = false): string {
  const outcome = after === before ? 'needless' : dryRun ? 'planned' : 'done'
  const mark = outcome === 'done' ? paint('green', '✓') : paint('dim', '·')
  const line = `${mark} ${paint('bold', site.target)} ${say(OUTCOMES[action][outcome])} ${shortPath(site.path)}`
  return outcome === 'planned' ? `${line}\n${differenceOf(before, after)}` : line
}

/** With no lines of context: the settings around a hook often hold keys. */
function differenceOf(before: string, after: string): string {
  return structuredPatch('', '', before, after, '', '', { context: 0, stripTrailingCr: true })
    .hunks.flatMap(({ lines }) => lines.filter((line) => !line.startsWith('\\')))
    .map((line) => `  ${paint(line.startsWith('+') ? 'green' : 'red', printable(line))}`)
    .join('\n')
}

function printNotes(changes: readonly Change[]): void {
  const notes = new Set(changes.flatMap(({ site }) => site.notes))
  const next = { en: 'Run gitkeel doctor to try it.', zh: '运行 gitkeel doctor 可检验安装。' }
  print(['', ...[...notes, next].map(say)].join('\n'))
}
