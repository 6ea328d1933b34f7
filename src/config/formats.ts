// Strings of the right type that cannot work. Each check says what is wrong, or returns nothing.
import { builtInRules } from '../guard/rules/index.ts'
import type { Message } from '../text/message.ts'

/** What git forbids in a ref, less the wildcards `*` and `?`, and the punctuation of a mistyped list. */
const NOT_IN_A_BRANCH = /[\s~^:\\[\],;|"'，、；“”]|\.\.|\/\/|@\{|^[-/.]|[/.]$|^$|^refs\//

/** `[0-9]` or `[[:digit:]]`, unless it is the whole name: `[main]` is a list that was typed as text. */
const BRACKET_WILDCARD = /(?!^\[[^\]]*\]$)\[[!^]?(?:[\w.-]|\[:\w+:\])+\]/g

/** Debian's packagers have branches such as `upstream/latest`, so `upstream/` alone proves nothing. */
const ON_A_REMOTE = /^(origin\/|(refs\/)?remotes\/|upstream\/(main|master)$)/

const SHELL_TOOLS = new Set(['bash', 'terminal_send', 'pwsh'])

export const formats = {
  branch(text) {
    const name = text.trim().replace(/^refs\/heads\//, '')
    if (ON_A_REMOTE.test(name)) {
      return {
        en: 'starts with a remote, so it matches no branch: write "main", not "origin/main"',
        zh: '以远程名开头，匹配不到任何分支：请写“main”，而不是“origin/main”',
      }
    }
    if (!NOT_IN_A_BRANCH.test(name.replace(BRACKET_WILDCARD, 'x'))) return undefined
    return {
      en: 'is not one branch name: list each name by itself, without spaces, quotes or brackets',
      zh: '不是单个分支名：请逐个列出名称，不要带空格、引号或括号',
    }
  },
  tool(text) {
    const lowerCase = text.toLowerCase()
    if (lowerCase !== text && SHELL_TOOLS.has(lowerCase)) {
      return { en: `matches no tool: write "${lowerCase}"`, zh: `匹配不到任何工具：请写“${lowerCase}”` }
    }
    return /^[\w.:/-]+$/.test(text) ? undefined : { en: 'is not the name of one tool', zh: '不是单个工具的名称' }
  },
  'rule-id'(text) {
    if (builtInRules.some(({ id }) => id === text))
      return { en: 'is the id of a built-in rule', zh: '与内置规则的 id 重复' }
    return /^[a-z][a-z\d-]*$/.test(text) ? undefined : { en: 'must be in kebab-case', zh: '必须是 kebab-case 形式' }
  },
  command(text) {
    if (/^ *\w[\w.+-]*( +\w[\w.:+-]*)* *$/.test(text)) return undefined
    return {
      en: 'must be a program and the words of its subcommand; options and patterns go in "options" and "operands"',
      zh: '必须是程序名及其子命令；选项和通配符请写在“options”和“operands”中',
    }
  },
  option(text) {
    return /^--?\w[\w.:-]*(=.+)?$/.test(text)
      ? undefined
      : { en: 'must be one option, with its dashes', zh: '必须是带连字符的单个选项' }
  },
  'ledger-folder'(text) {
    const steps = text.split(/[\\/]/).filter((step) => step !== '' && step !== '.')
    const isInside = steps.length > 0 && !steps.includes('..') && !/^([\\/~]|[a-z]:|@(?!profile$))/i.test(text)
    if (isInside) return undefined
    return {
      en: 'must be "@profile", or a relative path to a folder inside the repository',
      zh: '必须是“@profile”，或仓库内某个目录的相对路径',
    }
  },
} as const satisfies Record<string, (text: string) => Message | undefined>

export type Format = keyof typeof formats
