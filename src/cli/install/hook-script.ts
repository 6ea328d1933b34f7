import { Failure } from '../../text/failure.ts'
import type { HookText } from './hook-file.ts'
import { MARK } from './launcher.ts'

const OUR_LINE = new RegExp(`^(.*)${MARK}\\r?(?:\\n|$)`, 'm')
const SHEBANG = '#!/bin/sh\n'
const OTHER_INTERPRETER = /^#!(?!.*\b(?:ba|da|a|k|z)?sh\b)/

export const installedLine = (script: string): string | undefined => OUR_LINE.exec(script)?.[1]

/** Our line goes first, since the rest of a hook may end in `exit` or `exec`. */
export function withLine(script: HookText, command: string): string {
  const line = `${command} || exit${MARK}\n`
  if (script === undefined) return SHEBANG + line
  if (OUR_LINE.test(script)) return script.replace(OUR_LINE, () => line)
  if (OTHER_INTERPRETER.test(script) || script.includes('\0')) {
    throw new Failure({
      en: 'it is not a shell script; make it run gitkeel check --message-file on its first argument',
      zh: '它不是 shell 脚本；请让它对第一个参数运行 gitkeel check --message-file',
    })
  }
  return script.replace(
    /^(#!.*)\r?(?:\n|$)|^/,
    (first) => (first === '' || first.endsWith('\n') ? first : `${first}\n`) + line,
  )
}

/** A hook that held nothing else is removed. */
export function withoutLine(script: string): HookText {
  if (!OUR_LINE.test(script)) return script
  const rest = script.replace(OUR_LINE, '')
  return rest === SHEBANG ? undefined : rest
}
