import type { GuardSettings } from '../guard/settings.ts'
import { locale, warn } from './output.ts'
import { readUserSettings } from './user-settings.ts'

/** The user's settings for a command that should go on, with a warning, when some are faulty. */
export function userConfig(): Partial<GuardSettings> {
  const { config, problems } = readUserSettings(locale)
  for (const problem of problems) warn(problem)
  return config
}
