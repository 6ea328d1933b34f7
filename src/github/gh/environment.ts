import { MASK, maskSecrets } from '../../secrets/scan.ts'

const TOKENS = ['GH_TOKEN', 'GITHUB_TOKEN', 'GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN']
const SECRET = /KEY|PASSWORD|SECRET|TOKEN/i
/** These make gh colour its JSON, print its requests, or turn to another repository for some commands only. */
const MISLEADING = ['GH_FORCE_TTY', 'CLICOLOR_FORCE', 'GH_DEBUG', 'DEBUG', 'GH_REPO']
/** A shorter value is a placeholder, and hiding it would mangle ordinary words. */
const MIN_TOKEN_LENGTH = 8

/** The parent's environment with GitHub's tokens and no other secret. */
export function ghEnvironment(parent: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const passes = (name: string) => TOKENS.includes(name) || !(SECRET.test(name) || MISLEADING.includes(name))
  // A numbered GIT_CONFIG_KEY is no secret, and git refuses to start when GIT_CONFIG_COUNT promises a missing one.
  const kept = Object.entries(parent).filter(([name]) => passes(name) || name.startsWith('GIT_CONFIG_KEY_'))
  return { ...Object.fromEntries(kept), GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' }
}

export const tokensIn = (env: NodeJS.ProcessEnv): string[] =>
  TOKENS.map((name) => env[name]?.trim() ?? '').filter((token) => token.length >= MIN_TOKEN_LENGTH)

/** The known formats cover the login that gh keeps for itself, and what a job printed into its log. */
export const hideTokens = (text: string, env: NodeJS.ProcessEnv): string =>
  maskSecrets(tokensIn(env).reduce((rest, token) => rest.replaceAll(token, MASK), text))
