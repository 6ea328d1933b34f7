const NAMES_GIT = /\b(?:git|gh)\b/i
const SUBCOMMAND = /(?<![^\s"'(=-])(?:commit|push|pr|branch(?= +-))(?![^\s"');&|`])/g
const LEAD_LENGTH = 300

/** A word and any options, with their values: the `git -C dir` before `push`. */
const CALLED =
  /(?<![^\s"'`(;&|])([^\s"'`(;&|]+)["']?(?:[ \t]+-\S+(?:[ \t]+(?!-)(?:"[^"]*"|'[^']*'|[^\s"'])+)?)*[ \t]+["']?$/
/** `git-push`, or a word kept for later: `verb=push`, `args=(push`, `${1:-push}`, `for verb in push`. */
const STORED = /(?:\bgit-|\S=(?:\(\s*)?|:-|\bfor \w+ in )["']?$/
const FUNCTION = /\bfunction +([\w-]+)|(?<![\w-])([\w-]+) *\(\)/g
const IN_COMMENT = /\n[ \t]*#.*$/

/**
 * Whether a guarded subcommand stands where git or gh could receive it. Analysing a large script takes a hundred
 * times as long as parsing it, and few scripts commit or push.
 */
export function mayCommitOrPush(source: string): boolean {
  if (!NAMES_GIT.test(source)) return false
  const functions = new Set([...source.matchAll(FUNCTION)].map(([, keyword, bare]) => keyword ?? bare))
  const mayRunGit = (name: string): boolean => NAMES_GIT.test(name) || name.includes('$') || functions.has(name)
  return [...source.matchAll(SUBCOMMAND)].some(({ index }) => {
    const lead = source.slice(Math.max(0, index - LEAD_LENGTH), index).replaceAll('\\\n', '')
    const line = lead.slice(lead.lastIndexOf('\n') + 1)
    return !IN_COMMENT.test(lead) && (STORED.test(lead) || mayRunGit(CALLED.exec(line)?.[1] ?? ''))
  })
}
