import { readFileSync, statSync } from 'node:fs'
import { dirname, relative, resolve } from 'node:path'
import { normalizePath } from '../../analysis/index.ts'
import { ConventionsOnly } from '../../lint/conventions-only.ts'
import { kindOf } from '../../lint/file-kind.ts'
import { findFiles, type SearchObserver } from '../../lint/find-files.ts'
import { lintFile } from '../../lint/lint.ts'
import { withSlashes } from '../../repo/system.ts'
import type { Diagnostic } from '../../report/diagnostic.ts'
import { renderSarif } from '../../report/sarif.ts'
import { renderText } from '../../report/text.ts'
import '../../syntax/load-node.ts'
import { cannotRead } from '../../text/file-errors.ts'
import { userConfig } from '../input.ts'
import { count, locale, paint, print, printJson, say, textOptions, warn, type ExitCode } from '../output.ts'
import { startProgress } from '../progress.ts'

export interface LintCommandOptions {
  readonly format: 'text' | 'json' | 'sarif'
}

interface Outcome {
  /** How many files hold shell code. */
  files: number
  readonly findings: Diagnostic[]
  /** The paths that could not be read, each with the cause. */
  readonly errors: string[]
}

export function lint(paths: readonly string[], { format }: LintCommandOptions): ExitCode {
  const outcome = lintAll(paths)
  const { findings, errors } = outcome
  for (const error of errors) warn(error)

  if (format === 'json') printJson({ ...outcome, findings: findings.map(withoutSource) })
  else if (format === 'sarif')
    print(renderSarif({ tool: 'gitkeel', diagnostics: findings, complete: errors.length === 0 }))
  else printText(outcome)

  return errors.length > 0 ? 2 : findings.length > 0 ? 1 : 0
}

/** A line may be megabytes long and hold thousands of findings. */
const withoutSource = (finding: Diagnostic): Diagnostic => ({ ...finding, sourceLine: undefined })

function lintAll(paths: readonly string[]): Outcome {
  const outcome: Outcome = { files: 0, findings: [], errors: [] }
  const fail = (path: string, error: unknown): void => void outcome.errors.push(say(cannotRead(path, error).text))
  const config = userConfig()
  const workspace = new ConventionsOnly()
  const progress = startProgress()
  const onFolder = (): void => progress.update({ en: 'Looking for shell code', zh: '正在查找 shell 代码' })
  const named = new Set(paths.map((path) => resolve(path)))
  const files = [...new Set([...named].flatMap((path) => filesAt(path, { onError: fail, onFolder })))]

  for (const [done, file] of files.entries()) {
    progress.update({ en: `Checked ${done} of ${files.length} files`, zh: `已检查 ${done}/${files.length} 个文件` })
    try {
      const text = readFileSync(file, 'utf8')
      const path = withSlashes(file)
      if (kindOf(path, text) === undefined) {
        if (named.has(file)) warn(notShell(shownPath(file)))
        continue
      }
      const project = { workspace, cwd: normalizePath(dirname(path)) }
      const findings = lintFile(path, text, { locale, config, project })
      outcome.files++
      for (const finding of findings) outcome.findings.push({ ...finding, path: shownPath(file) })
    } catch (error) {
      fail(file, error)
    }
  }
  progress.clear()
  return outcome
}

function filesAt(path: string, observer: SearchObserver): string[] {
  try {
    return statSync(path).isDirectory() ? findFiles(path, observer) : [path]
  } catch (error) {
    observer.onError(path, error)
    return []
  }
}

function shownPath(file: string): string {
  const fromHere = withSlashes(relative('.', file))
  return fromHere.startsWith('../') ? withSlashes(file) : fromHere
}

const notShell = (path: string): string =>
  say({
    en: `Skipped ${path}: it is not a .sh or .bash file, a git hook, a package.json or a workflow, and has no sh or bash shebang.`,
    zh: `已跳过 ${path}：它不是 .sh 或 .bash 文件、git 钩子、package.json 或工作流，也没有 sh 或 bash 的 shebang。`,
  })

function printText({ files, findings }: Outcome): void {
  if (findings.length === 0) {
    return print(say({ en: `No findings in ${count(files, 'file')}.`, zh: `已检查 ${files} 个文件，未发现问题。` }))
  }
  const affected = new Set(findings.map(({ path }) => path)).size
  const summary = {
    en: `${count(findings.length, 'finding')} in ${affected} of ${count(files, 'file')}.`,
    zh: `已检查 ${files} 个文件，其中 ${affected} 个共有 ${findings.length} 处问题。`,
  }
  print(`${renderText(findings, textOptions)}\n\n${paint('bold', say(summary))}`)
}
