// The host's file tools can rewrite the guard's own settings without a shell.
import { basename, dirname } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { normalizePath } from '../../analysis/path.ts'
import { PROJECT_FILE, readConventions } from '../../config/conventions.ts'
import { weakenedFields } from '../../config/weakening.ts'
import { levelOf } from '../../guard/policy.ts'
import type { GuardSettings } from '../../guard/settings.ts'
import { type Verdict, verdictOf } from '../../guard/verdict.ts'
import { isTaken, namesIn, readText, realPath } from '../../repo/files.ts'
import { pathInside } from '../../repo/system.ts'
import { withoutByteOrderMark } from '../../text/line-ends.ts'
import type { Locale, Message } from '../../text/message.ts'
import { need } from '../adapter/services.ts'
import { SECTION } from '../settings/files.ts'
import { textArgument } from './watched-call.ts'

type SettingsEdit = NonNullable<ReturnType<typeof editedFile>>

const FILE_TOOLS = ['write', 'edit', 'str_replace_editor']

const HOST_FILES = ['settings.yaml', 'cordis.patch.yml']

const words = {
  weakens: (fields: string) => ({
    en: `This edit weakens the project's rules: ${fields}.`,
    zh: `此次修改会放宽项目的规则：${fields}。`,
  }),
  changes: { en: "This edit changes gitkeel's own settings.", zh: '此次修改会更改 gitkeel 自身的设置。' },
}

/** The tools match text whatever its line ends. */
const withUnixLineEnds = (text: string): string => text.replaceAll('\r\n', '\n')

function applied(exec: ToolExecution, text: string): string {
  const argument = (...names: string[]) =>
    names.map((name) => textArgument(exec, name)).find((value) => value !== undefined)
  const whole = argument('content', 'file_text')
  if (whole !== undefined) return withoutByteOrderMark(whole)
  const [old, replacement = ''] = [argument('old_string', 'old_str'), argument('new_string', 'new_str')]
  if (old) return withUnixLineEnds(text).replaceAll(withUnixLineEnds(old), () => replacement)
  const { insert_line: line } = exec.arguments as { insert_line?: unknown }
  return typeof line === 'number' ? text.split('\n').toSpliced(line, 0, replacement).join('\n') : text
}

export function editedFile(ctx: Context, exec: ToolExecution) {
  const given = FILE_TOOLS.includes(exec.name) && (textArgument(exec, 'file_path') ?? textArgument(exec, 'path'))
  if (!given) return undefined
  const named = normalizePath(given, ctx.gitkeel.directory(exec.agent))
  const real = realPath(named)
  const projectFile = [named, real].find((path) => basename(path).toLowerCase() === PROJECT_FILE)
  const isHostFile = () => pathInside(realPath(normalizePath(need(ctx, 'dshHomePath')())), real) !== undefined
  if (!projectFile && !(HOST_FILES.includes(basename(real)) && isHostFile())) return undefined
  return {
    file: projectFile ?? real,
    isProjectFile: projectFile !== undefined,
    /** The call, for a person. */
    shown: `${exec.name} ${JSON.stringify(exec.arguments, null, 2)}`,
    textAfter: (text: string) => applied(exec, text),
  }
}

function objectionTo({ file, isProjectFile, textAfter }: SettingsEdit): Message | undefined {
  const before = readText(file) ?? ''
  const after = textAfter(before)
  if (!isProjectFile) return linesAboutUs(before) === linesAboutUs(after) ? undefined : words.changes

  const root = dirname(file)
  const isEdited = (path: string) => path === `${root}/${PROJECT_FILE}`
  const edited = {
    namesIn,
    isTaken: (path: string) => isEdited(path) || isTaken(path),
    readText: (path: string) => (isEdited(path) ? after : readText(path)),
  }
  const fields = weakenedFields(readConventions(root, { namesIn, isTaken, readText }), readConventions(root, edited))
  return fields.length > 0 ? words.weakens(fields.join(', ')) : undefined
}

/** Each top-level entry of a YAML file that names the plugin, with its indented lines. */
const linesAboutUs = (text: string): string =>
  withUnixLineEnds(text)
    .split(/^(?=[^\s#])/m)
    .filter((entry) => entry.includes(SECTION))
    .map((entry) => entry.trim())
    .join('\n')

export function judgeEdit(edit: SettingsEdit, settings: GuardSettings, locale: Locale): Verdict {
  const decision = levelOf('tamper', settings)
  if (decision === 'off') return verdictOf([])
  const objection = objectionTo(edit)
  if (!objection) return verdictOf([])
  const place = { start: 0, end: edit.shown.length, excerpt: edit.file, words: `edit ${basename(edit.file)}` }
  return verdictOf([{ rule: 'tamper', decision, message: objection[locale], ...place }])
}
