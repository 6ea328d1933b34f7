import { InvalidArgumentError, type Command } from 'commander'
import { locale, paint, say } from './output.ts'

const TITLES: Readonly<Record<string, string>> = {
  'Usage:': '用法：',
  'Arguments:': '参数：',
  'Options:': '选项：',
  'Commands:': '命令：',
  'Examples:': '示例：',
}

/** Commander words its own errors and notes, in English only. */
const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/^error: /, '错误：'],
  [/unknown command/, '未知命令'],
  [/unknown option/, '未知选项'],
  [/missing required argument/, '缺少必需的参数'],
  [/too many arguments.*/, '参数过多。'],
  [/option ('.*') argument missing/, '选项 $1 缺少取值'],
  [/option ('.*') cannot be used with option ('.*')/, '选项 $1 不能与 $2 同时使用'],
  [/option ('.*') argument ('.*') is invalid\./, '选项 $1 的取值 $2 无效。'],
  [/command-argument value ('.*') is invalid for argument '.*'\./, '参数 $1 无效。'],
  [/Allowed choices are /, '可选值：'],
  [/Did you mean (?:one of )?(.*)\?/, '是否想用 $1？'],
  [/\(choices: /, '(可选值：'],
  [/\bdefault: /, '默认：'],
]

export const text = (en: string, zh: string): string => say({ en, zh })

/** Both programs show it: `gitkeel` in its list of commands, and `gitkeel review` in its help. */
export const REVIEW_SUMMARY = text(
  'have a model review a change, and pass or block it',
  '让模型审查改动，并判定是否通过',
)

const translate = (words: string): string =>
  locale === 'zh' ? PHRASES.reduce((result, [english, chinese]) => result.replace(english, chinese), words) : words

const title = (english: string): string => paint('bold', say({ en: english, zh: TITLES[english] ?? english }))

/** Sets the language and the look of help and of usage errors, which subcommands then inherit. */
export function withUsage(program: Command): Command {
  const name = (term: string): string => paint('cyan', term)
  return program
    .exitOverride()
    .helpOption('-h, --help', text('show this help', '显示帮助'))
    .helpCommand('help [command]', say({ en: "show a command's help", zh: '显示某个命令的帮助' }))
    .showHelpAfterError(say({ en: 'Add --help for the usage and examples.', zh: '加上 --help 可查看用法和示例。' }))
    .configureOutput({ outputError: (error, write) => write(translate(error)) })
    .configureHelp({
      styleTitle: title,
      styleOptionTerm: name,
      styleArgumentTerm: name,
      styleSubcommandTerm: name,
      styleDescriptionText: translate,
      subcommandTerm: (command) => command.name(),
    })
}

interface Help {
  readonly summary: string
  /** Commands to try. They follow the options. */
  readonly examples: readonly string[]
  readonly remark?: string
}

export function withHelp(command: Command, { summary, examples, remark }: Help): Command {
  const lines = examples.map((example) => `  ${paint('dim', '$')} ${example}`)
  const epilogue = ['', title('Examples:'), ...lines, ...(remark ? ['', remark] : [])]
  return command.description(summary).addHelpText('after', epilogue.join('\n'))
}

export function positiveInteger(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value)
  throw new InvalidArgumentError(say({ en: 'It should be a whole number above 0.', zh: '应为大于 0 的整数。' }))
}
