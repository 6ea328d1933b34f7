import { InvalidArgumentError, type Command } from 'commander'
import type { Message } from '../text/message.ts'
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

const translate = (words: string): string =>
  locale === 'zh' ? PHRASES.reduce((result, [english, chinese]) => result.replace(english, chinese), words) : words

const title = (english: string): string => paint('bold', say({ en: english, zh: TITLES[english] ?? english }))

/** Sets the language and the look of help and of usage errors, which subcommands then inherit. */
export function withUsage(program: Command): Command {
  const help = { en: 'show this help', zh: '显示帮助' }
  const name = (term: string): string => paint('cyan', term)
  return program
    .exitOverride()
    .helpOption('-h, --help', say(help))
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

/** Help text to follow the options: commands to try, then a closing remark. */
export function examples(commands: readonly string[], remark?: Message): string {
  const lines = commands.map((command) => `  ${paint('dim', '$')} ${command}`)
  return ['', title('Examples:'), ...lines, ...(remark ? ['', say(remark)] : [])].join('\n')
}

export function positiveInteger(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value)
  throw new InvalidArgumentError(say({ en: 'It should be a whole number above 0.', zh: '应为大于 0 的整数。' }))
}
