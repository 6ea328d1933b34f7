const NAMES_GIT = /\b(?:git|gh)\b/i
const SUBCOMMAND = /(?<![^\s"'(=-])(?:commit|push|pr|branch(?= +-))(?![^\s"');&|`])/g
const LEAD_LENGTH = 300

/** A word and any options, with their values: the `git -C dir` before `push`. */
const CALLED = /([^\s"'`(;&|]+)["']?(?:[ \t]+-\S+(?:[ \t]+(?!-)(?:"[^"]*"|'[^']*'|[^\s"'])+)?)*[ \t]+["']?$/
/** `git-push`, or a word kept for later: `verb=push`, `args=(push`, `${1:-push}`, `for verb in push`. */
const STORED = /(?:\bgit-|\S=(?:\(\s*)?|:-|\bfor \w+ in )["']?$/
const IN_COMMENT = /\n[ \t]*#.*$/

/**
 * Whether a guarded subcommand stands where git or gh could receive it. Analysing a large script takes a hundred
 * times as long as parsing it, and few scripts commit or push.
 */
export function mayCommitOrPush(source: string): boolean {
  if (!NAMES_GIT.test(source)) return false
  return [...source.matchAll(SUBCOMMAND)].some(({ index }) => {
    const lead = source.slice(Math.max(0, index - LEAD_LENGTH), index).replaceAll('\\\n', '')
    const line = lead.slice(lead.lastIndexOf('\n') + 1)
    return !IN_COMMENT.test(lead) && (STORED.test(lead) || mayRunGit(CALLED.exec(line)?.[1], source))
  })
}

/** Git itself, a variable, or a function of the script's own. */
function mayRunGit(name: string | undefined, source: string): boolean {
  if (name === undefined) return false
  if (NAMES_GIT.test(name) || name.includes('$')) return true
  return /^[\w-]+$/.test(name) && new RegExp(String.raw`(?<![\w-])${name} *\(\)|function ${name}\b`).test(source)
}
