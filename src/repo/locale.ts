import type { Locale } from '../text/message.ts'

/** The language that the environment asks for, with POSIX's order of precedence. */
export function localeOf(env: NodeJS.ProcessEnv): Locale {
  const name = env.GITKEEL_LANG || env.LC_ALL || env.LC_MESSAGES || env.LANG || systemLanguage()
  return /^zh/i.test(name) ? 'zh' : 'en'
}

/** Windows sets none of the variables. Elsewhere Intl would only repeat them, and it takes 20 ms to start. */
const systemLanguage = (): string =>
  process.platform === 'win32' ? Intl.DateTimeFormat().resolvedOptions().locale : ''
