import type { Call } from '../../git/call.ts'
import { COMMANDS_WITH_TEXT, mayHaveText } from '../../git/published-text.ts'
import { withFacts } from '../../git/workspace.ts'
import type { Message } from '../../text/message.ts'
import type { FileLeak, TextLeak } from '../leaks/file-leak.ts'
import { leaksInCommit, leaksInDiff, leaksInPush } from '../leaks/in-git.ts'
import { commandsQuotedIn, credentialPrintersFor, leaksFromVariables, leaksPrintedBy } from '../leaks/in-output.ts'
import { leaksInTexts, textsSentBy } from '../leaks/in-text.ts'
import { defineBuiltInRule, type RuleContext, type Violation } from '../rule.ts'
import { enumerate, sentences, withCause } from '../wording.ts'

const RECORDS = ({ en, zh }: Message): Message => ({
  en: `This commit would record a credential: ${en}. Read it from the environment instead, or unstage the file and add it to .gitignore.`,
  zh: `此次提交会记录凭据：${zh}。请改为从环境变量读取，或取消暂存该文件并将其加入 .gitignore。`,
})

const SENDS = ({ en, zh }: Message): Message => ({
  en: `This push would publish a credential: ${en}. Rewrite those commits without it; a later commit that removes it leaves it in the history.`,
  zh: `此次推送会公开凭据：${zh}。请改写这些提交以去除凭据；仅用后续提交删除，它仍会留在历史中。`,
})

const POSTS = ({ en, zh }: Message): Message => ({
  en: `This would publish a credential: ${en}. Put a placeholder in its place.`,
  zh: `此命令会公开凭据：${zh}。请用占位符代替。`,
})

const PRINTS: Message = {
  en: 'This puts the environment, or a token, in text that others will read. Quote only the values that matter.',
  zh: '此命令会把环境变量或令牌写入他人可见的文本。请只引用相关的值。',
}

const UNCHECKED: Message = {
  en: 'What this would publish could not be searched for credentials.',
  zh: '无法检查此命令将要发布的内容是否含有凭据。',
}

const IF_HARMLESS: Message = {
  en: 'If it is no real credential, tell the user, who can waive the line or the path.',
  zh: '如果它并非真实凭据，请告知用户，由其豁免该行或该路径。',
}

export const secret = defineBuiltInRule({
  id: 'secret',
  on: [...COMMANDS_WITH_TEXT, 'git push', 'git submodule add', 'gh release upload'],
  decision: 'deny',
  label: { en: 'Secrets', zh: '凭据' },
  help: {
    en: 'A credential in a commit, a push, or what gh would post.',
    zh: '提交、推送或 gh 发布的内容中含有凭据。',
  },
  message: UNCHECKED,
  mayApply: mayHaveText,
  check(call: Call, context) {
    const texts = textsSentBy(call, context)
    const quoted = commandsQuotedIn(texts, call)
    const inTexts = [
      ...leaksInTexts(texts, call, context),
      ...texts.flatMap((text) => leaksFromVariables(text, call)),
      ...quoted.flatMap((command) => leaksPrintedBy(command, context)),
    ]
    return [
      ...posting(inTexts),
      ...credentialPrintersFor(texts, quoted, call, context).map(({ start, end }) => ({
        at: { start, end },
        message: PRINTS,
      })),
      ...withFacts(
        () => [...inRepository(call, context), ...posting(quoted.flatMap((command) => leaksInDiff(command, context)))],
        (cause): Violation[] => [{ unchecked: true, message: withCause(UNCHECKED, cause) }],
      ),
    ]
  },
  examples: {
    yes: ['env | gh gist create', 'gh issue comment 7 --body "My token is $(gh auth token)"'],
    no: ['gh issue comment 7 --body "$(env | grep ^LANG)"', 'gh issue create -t "Crash" -b "It ignores API_TOKEN."'],
  },
})

const posting = (leaks: readonly TextLeak[]): Violation[] =>
  leaks.length > 0 ? [{ at: leaks[0]!.at, message: describe(POSTS, leaks) }] : []

function inRepository(call: Call, context: RuleContext): Violation[] {
  const pushes = call.name === 'git push' || (call.name === 'gh repo create' && call.has('push'))
  const leaks = call.is('git commit') ? leaksInCommit(call, context) : pushes ? leaksInPush(call, context) : []
  return leaks.length > 0 ? [{ message: describe(pushes ? SENDS : RECORDS, leaks) }] : []
}

/** Says where each one is and of what kind, and never what it is. */
function describe(harm: (places: Message) => Message, leaks: readonly FileLeak[]): Message {
  const places = leaks.map(({ name, path, line, sample, commit }) => {
    const file = sample === undefined ? path : path && `${path}:${line}`
    const place = [commit?.id.slice(0, 7), file].filter(Boolean).join(' ')
    return place && name ? `${place} (${name})` : place || name!
  })
  return sentences(harm(enumerate([...new Set(places)])), IF_HARMLESS)
}
