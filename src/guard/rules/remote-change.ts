import { templateOf, valueOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../../git/call.ts'
import { type ApiCall, endpointOf, type ApiField, fieldsOf, maySend, methodOf, onlyReads } from '../../git/gh-api.ts'
import type { Message } from '../../text/message.ts'
import { isProtected, protectedPatterns } from '../policy.ts'
import { defineBuiltInRule, type RuleContext } from '../rule.ts'
import { sentences } from '../wording.ts'

const CHANGES = {
  merge: { en: 'This merges into a branch on GitHub.', zh: '此命令会在 GitHub 上执行合并。' },
  override: {
    en: 'This merges a pull request past its required reviews and checks.',
    zh: '此命令会绕过必需的评审和检查，合并拉取请求。',
  },
  ref: { en: 'This moves or deletes a branch or tag on GitHub.', zh: '此命令会移动或删除 GitHub 上的分支或标签。' },
  protection: { en: 'This changes how branches are protected.', zh: '此命令会更改分支保护规则。' },
  repository: {
    en: 'This deletes, archives, renames or transfers a repository.',
    zh: '此命令会删除、归档、重命名或转移仓库。',
  },
  release: { en: 'This deletes a release, or one of its files.', zh: '此命令会删除发布版本或其中的文件。' },
  issue: { en: 'This deletes an issue for good.', zh: '此命令会永久删除议题。' },
  public: {
    en: 'This makes a repository or a draft release public.',
    zh: '此命令会公开仓库或草稿状态的发布版本。',
  },
} as const satisfies Record<string, Message>

type Change = keyof typeof CHANGES

const NEEDS_APPROVAL: Message = { en: "That needs the user's approval.", zh: '需要用户批准。' }

const valueFor = (call: Call, option: string): string => textOf(call.option(option)?.value) ?? ''

const COMMANDS: Readonly<Record<string, (call: Call) => Change | false>> = {
  'gh pr merge': (call) => !call.has('disable-auto') && (call.has('admin') ? 'override' : 'merge'),
  'gh issue delete': () => 'issue',
  'gh release delete': () => 'release',
  'gh release delete-asset': () => 'release',
  'gh release edit': (call) => call.option('draft') !== undefined && !call.has('draft') && 'public',
  'gh repo archive': () => 'repository',
  'gh repo create': (call) => call.has('public') && call.has('push') && 'public',
  'gh repo delete': () => 'repository',
  'gh repo edit': (call) =>
    /^public$/i.test(valueFor(call, 'visibility')) ? 'public' : call.has('default-branch') && 'protection',
  'gh repo rename': () => 'repository',
  // With no operand it changes only the local repository.
  'gh repo sync': (call) => call.has('force') && call.operands.length > 0 && 'ref',
}

/** By the method and the path below the repository, and then by a field as `name=value`. */
const REQUESTS: readonly (readonly [request: RegExp, change: Change, field?: RegExp])[] = [
  [/^\S+ \/(?:pulls\/[^/]+\/merge(?:-async)?|merges)$/, 'merge'],
  [/^(?:PATCH|DELETE) \/git\/refs\/|^POST \/(?:git\/refs\/.|branches\/.+\/rename$)/, 'ref'],
  [/^\S+ \/(?:branches\/.+\/protection|rulesets|tags\/protection)(?:\/|$)/, 'protection'],
  [/^DELETE $|^POST \/transfer$/, 'repository'],
  [/^DELETE \/releases\/(?:assets\/)?[^/]+$/, 'release'],
  [/^(?:PATCH|POST) $/, 'public', /^(?:private=false|visibility=public)$/],
  [/^(?:PATCH|POST) $/, 'repository', /^(?:archived=true$|name=)/],
  [/^(?:PATCH|POST) $/, 'protection', /^default_branch=/],
  [/^(?:PATCH|POST) \/releases\/[^/]+$/, 'public', /^draft=false$/],
]

/** `repos/OWNER/NAME`, for which one unknown such as `$REPO` may stand, or `orgs/NAME` before its rulesets. */
const OWNER =
  /^(?:repos\/(?:[^/\w{:][^/\w]*(?=\/(?:git|pulls|merges|branches|rulesets|releases|contents|issues|transfer)\b|$)|[^/]+\/[^/]+)|repositories\/[^/]+|orgs\/[^/]+(?=\/rulesets))/

const MUTATIONS: readonly (readonly [RegExp, Change])[] = [
  [/^(?:mergePullRequest|mergeBranch|enablePullRequestAutoMerge|enqueuePullRequest)$/, 'merge'],
  [/^(?:updateRefs?|deleteRef)$/, 'ref'],
  [/^(?:create|update|delete)(?:BranchProtectionRule|RepositoryRuleset)$/, 'protection'],
  [/^archiveRepository$/, 'repository'],
  [/^deleteIssue$/, 'issue'],
]

export const remoteChange = defineBuiltInRule({
  id: 'remote-change',
  on: [...Object.keys(COMMANDS), 'gh api'],
  decision: 'ask',
  label: { en: 'Changes on GitHub', zh: 'GitHub 上的更改' },
  help: {
    en: 'Merging, deleting, making public or unprotecting through gh.',
    zh: '通过 gh 合并、删除、公开或取消保护。',
  },
  message: {
    en: "This may make a lasting change on GitHub, which needs the user's approval.",
    zh: '此命令可能在 GitHub 上造成难以撤销的更改，需要用户批准。',
  },
  mayApply: (name, args) => name !== 'gh api' || maySend(args),
  check(call: Call, context) {
    const change = call.is('gh api') ? changeByRequest(call, context) : COMMANDS[call.name]?.(call)
    if (!change || change === 'maybe') return change ?? 'no'
    return [{ message: sentences(CHANGES[change], NEEDS_APPROVAL) }]
  },
  examples: {
    yes: [
      'gh pr merge 12 --squash',
      'gh repo delete me/app --yes',
      'gh repo edit --visibility public',
      'gh api -X PUT "repos/$REPO/pulls/12/merge"',
      'gh api --method DELETE repos/me/app/branches/main/protection',
      `gh api graphql -f query='mutation { mergePullRequest(input: {pullRequestId: "x"}) { clientMutationId } }'`,
    ],
    no: [
      'gh pr merge 12 --disable-auto',
      'gh repo edit --visibility private',
      'gh api repos/me/app/pulls/12/merge',
      'gh api repos/me/app/pulls/12/comments/7/replies -f body=Done',
    ],
    maybe: ['gh api -X DELETE "$ENDPOINT"'],
  },
})

function changeByRequest(call: ApiCall, context: RuleContext): Change | 'maybe' | undefined {
  if (onlyReads(call)) return undefined
  const endpoint = endpointOf(call)
  const fields = fieldsOf(call, context.git)
  if (endpoint === 'graphql') return changeByMutation(fields)
  if (!OWNER.test(endpoint)) return /^\w/.test(endpoint) ? undefined : 'maybe'
  const method = textOf(methodOf(call))?.toUpperCase()
  if (method === undefined) return 'maybe'

  const request = `${method} ${endpoint.replace(OWNER, '')}`
  const pairs = fields.map(({ name, value }) => `${name}=${templateOf(value)}`)
  const hasField = (field?: RegExp) => !field || pairs.some((pair) => field.test(pair))
  if (!/^(?:PUT|DELETE) \/contents\//.test(request)) {
    return REQUESTS.find(([pattern, , field]) => pattern.test(request) && hasField(field))?.[1]
  }
  // Writing a file commits to a branch, which is the default one unless a field names another.
  const branch = fields.find(({ name }) => name === 'branch')?.value ?? valueOf('main')
  const guarded = ['main', 'master', ...protectedPatterns(context.settings, context.conventions(call))]
  return isProtected(branch, guarded) === 'yes' ? 'ref' : undefined
}

function changeByMutation(fields: readonly ApiField[]): Change | undefined {
  const queries = fields.filter(({ name }) => name === 'query' || name === '').map(({ value }) => templateOf(value))
  const called = queries.flatMap((query) => query.match(/\b\w+(?=\s*\(\s*input\s*:)/g) ?? [])
  return MUTATIONS.find(([mutation]) => called.some((name) => mutation.test(name)))?.[1]
}
