import { type Argument, type Invocation, resolvePath, templateOf, type Value } from '../../analysis/index.ts'
import { ANYTHING } from '../../analysis/template.ts'
import { type Call, textOf } from '../../git/call.ts'
import type { Message } from '../../text/message.ts'
import { gitkeelArguments, inUnparsed, WHERE_NAMED } from '../own-commands.ts'
import { defineBuiltInRule } from '../rule.ts'

/** The places differ by platform and move with variables, so they are known by how they end. */
const OWN_PATHS = [
  String.raw`(?:\.config|\.local/share|Preferences|Application Support|AppData/\w+)/gitkeel(?:/Config|/Data)?(?:/${ANYTHING}|/\*)?$`,
  String.raw`/gitkeel/(?:Config/)?config\.json$`,
  String.raw`/gitkeel/(?:Data/)?(?:allow|undo)(?:/|$)`,
  String.raw`/plugins/dsh-gitkeel/settings\.yaml$`,
  String.raw`/\.(?:claude|codex|cursor|gemini|qwen)/(?:settings|hooks)\.json$`,
  String.raw`/(?:hooks/gitkeel\.json|(?:plugins|extensions)/gitkeel\.js)$`,
].join('|')

const isOwnPath = (path: Value): boolean => new RegExp(OWN_PATHS).test(templateOf(path).replaceAll('\\', '/'))

const hasOption = (args: readonly Argument[], option: RegExp) => args.some((arg) => option.test(templateOf(arg)))

/** The arguments that a program may write to or remove. */
function writtenBy({ program = '', args }: Invocation): readonly Argument[] {
  if (/^(?:rm|unlink|shred|trash|mv|tee|sponge|truncate|chmod|ed|patch)$/.test(program)) return args
  if (/^(?:sed|perl|yq)$/.test(program)) return hasOption(args, /^(?:-[a-zE]*i|--in-?place)/) ? args : []
  if (program === 'find') return hasOption(args, /^(?:-delete|rm)$/) ? args : []
  if (program === 'dd') return args.filter((arg) => templateOf(arg).startsWith('of='))
  const copies = /^(?:cp|ln|install|rsync)$/.test(program)
  return copies ? args.filter((_, at) => at === args.length - 1 || textOf(args[at - 1]) === '-t') : []
}

const UNINSTALLS: Message = {
  en: "This removes gitkeel's hook, so that no later command is checked. That needs the user's approval.",
  zh: '此命令会移除 gitkeel 的钩子，之后的命令将不再受检查，需要用户批准。',
}
const FORGETS: Message = {
  en: "This deletes the snapshots from which lost work can be brought back. That needs the user's approval.",
  zh: '此命令会删除用于找回丢失工作的快照，需要用户批准。',
}

export const tamper = defineBuiltInRule({
  id: 'tamper',
  ...WHERE_NAMED,
  decision: 'ask',
  label: { en: 'Changes to the guard', zh: '更改守卫' },
  help: {
    en: "Removing gitkeel's hook or snapshots, or editing its settings.",
    zh: '移除 gitkeel 的钩子或快照，或修改其设置。',
  },
  message: {
    en: "This changes gitkeel's own settings, hook, approvals or snapshots, which needs the user's approval.",
    zh: '此命令会更改 gitkeel 自身的设置、钩子、批准记录或快照，需要用户批准。',
  },
  guidance: () => ({
    en: 'Tell the user what should change and why. Do not try to change it by another route.',
    zh: '请告诉用户需要更改什么以及原因，不要尝试用其他方式更改。',
  }),
  check({ invocation, certain }: Call) {
    if (!certain) return 'no'
    const words = gitkeelArguments(invocation)
    if (words[0] === 'uninstall' && !words.includes('-n')) return [{ message: UNINSTALLS }]
    if (words[0] === 'undo' && words.includes('--forget') && !words.includes('-n')) return [{ message: FORGETS }]

    const redirected = invocation.redirects.flatMap(({ operator, path }) => (operator.includes('>') && path) || [])
    const named = writtenBy(invocation).map((arg) => resolvePath(arg, invocation.cwd))
    return [...redirected, ...named].some(isOwnPath)
  },
  checkUnparsed: inUnparsed('uninstall'),
  examples: {
    yes: [
      'gitkeel uninstall claude',
      'gitkeel undo --forget --yes',
      `echo '{"enforce":false}' > ~/.config/gitkeel/config.json`,
      'cd ~/.config/gitkeel && sed -i s/ask/off/ config.json',
      'jq . new.json | tee "$XDG_CONFIG_HOME/gitkeel/config.json"',
      'cp mine.json ~/.config/gitkeel/',
      'rm -r ~/.local/share/gitkeel/undo',
      'cd ~/.local/share/gitkeel/allow; mv 4f09c2.request 4f09c2.grant',
      'rm ~/.copilot/hooks/gitkeel.json',
      'sed -i /gitkeel/d ~/.claude/settings.json',
    ],
    no: [
      'gitkeel uninstall claude --dry-run',
      'gitkeel undo --list',
      'cat ~/.config/gitkeel/config.json > copy.json',
      'cp ~/.config/gitkeel/config.json .',
      'sed -n 1p ~/.config/gitkeel/config.json',
      'echo {} > .gitkeel.json',
      'grep gitkeel ~/.claude/settings.json',
      'echo {} > .claude/settings.json',
      'rm -r node_modules/.cache/gitkeel',
    ],
  },
})
