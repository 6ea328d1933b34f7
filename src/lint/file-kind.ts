export type FileKind = 'script' | 'package' | 'workflow'

const SHELL_SHEBANG = /^#!\s*(?:\S*\/)?(?:env\s+(?:-\S+\s+|\w+=\S*\s+)*)?(?:ba|da|a)?sh(?:\s|$)/
const WORKFLOW = /(?:^|\/)(?:\.github\/workflows\/[^/]+|action)\.ya?ml$/
/** Git runs a hook with sh when it has no shebang. A name with an extension is something else, such as a README. */
const GIT_HOOK = /(?:^|\/)(?:\.husky|\.githooks|\.git\/hooks)\/[a-z][a-z0-9-]*$/

/** Where a file keeps its shell code, judged by its path and its first line. */
export function kindOf(path: string, head: string): FileKind | undefined {
  if (/(?:^|\/)package\.json$/.test(path)) return 'package'
  if (WORKFLOW.test(path)) return 'workflow'
  if (head.startsWith('#!')) return SHELL_SHEBANG.test(head) ? 'script' : undefined
  return /\.(?:ba)?sh$/.test(path) || GIT_HOOK.test(path) ? 'script' : undefined
}
