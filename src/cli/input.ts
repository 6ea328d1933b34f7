import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { isatty } from 'node:tty'
import type { GuardSettings } from '../guard/settings.ts'
import { statOf } from '../repo/files.ts'
import { Failure } from '../text/failure.ts'
import { cannotRead } from '../text/file-errors.ts'
import { locale, warn } from './output.ts'
import { readStdin } from './stdio.ts'
import { readUserSettings } from './user-settings.ts'

/** `-` is standard input. */
export function readText(path: string): string {
  try {
    return path === '-' ? readStdin() : new TextDecoder().decode(readFileSync(path))
  } catch (error) {
    throw cannotRead(path, error)
  }
}

/** The command given as the one argument, or on standard input when that is absent or `-`. */
export function commandFrom(argument: string | undefined): string {
  if (argument === undefined && isatty(0)) {
    throw new Failure({
      en: 'Give the command as one quoted argument, or on standard input.',
      zh: '请把命令作为一个带引号的参数传入，或通过标准输入提供。',
    })
  }
  return argument === undefined || argument === '-' ? readText('-') : argument
}

/** The absolute path of the folder that `--cwd` names. */
export function folderFrom(option = '.'): string {
  if (statOf(option)?.isDirectory()) return resolve(option)
  throw new Failure({ en: `There is no folder ${option}.`, zh: `目录 ${option} 不存在。` })
}

/** The user's settings for a command that should go on, with a warning, when some are faulty. */
export function userConfig(): Partial<GuardSettings> {
  const { config, problems } = readUserSettings(locale)
  for (const problem of problems) warn(problem)
  return config
}
