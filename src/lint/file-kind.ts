export type ShellFileKind = 'script' | 'package' | 'workflow'

const SCRIPT = /\.(?:ba)?sh$|(?:^|\/)\.(?:bashrc|bash_profile|bash_aliases|profile|envrc)$/
const PACKAGE = /(?:^|\/)package\.json$/
const YAML = /\.ya?ml$/
const SHEBANG = /^\uFEFF?#!/
const SHELL_SHEBANG = /^\uFEFF?#!\s*(?:\S*\/)?(?:env\s+(?:-\S+\s+|\w+=\S*\s+)*)?(?:ba|da|a)?sh(?:\s|$)/
const WORKFLOW = /(?:^|\/)(?:\.github\/workflows\/[^/]+|action)\.ya?ml$/
/** Git runs a hook with sh when it has no shebang. A name with an extension is something else, such as a README. */
const GIT_HOOK = /(?:^|\/)(?:\.husky|\.githooks|\.git\/hooks)\/[a-z][a-z0-9-]*$/

/** Where a file keeps its shell code, if it has any. */
export function kindOf(path: string, text: string): ShellFileKind | undefined {
  if (PACKAGE.test(path)) return 'package'
  if (WORKFLOW.test(path) || (YAML.test(path) && /^["']?on["']?:/m.test(text) && /^jobs:/m.test(text)))
    return 'workflow'
  if (SHEBANG.test(text)) return SHELL_SHEBANG.test(text) ? 'script' : undefined
  return SCRIPT.test(path) || GIT_HOOK.test(path) ? 'script' : undefined
}

/** Whether a file is worth reading whole. Its first bytes are asked for only when its name does not tell. */
export function mayHoldShell(path: string, head: () => string): boolean {
  return [SCRIPT, PACKAGE, YAML, GIT_HOOK].some((name) => name.test(path)) || SHELL_SHEBANG.test(head())
}
