import { resolvePath, templateOf } from '../../analysis/index.ts'
import { type Call, textOf } from '../../git/call.ts'
import { HOOK_MENTION, hooksSwitchedOffBy } from '../../git/hook-removal.ts'
import { topOf } from '../../git/launches.ts'
import type { GitContext } from '../../git/git-context.ts'
import type { Hook } from '../../git/workspace.ts'
import type { Message } from '../../text/message.ts'
import type { Correction } from '../correction.ts'
import { defineBuiltInRule, type Violation } from '../rule.ts'
import { enumerate } from '../wording.ts'

const MERGING = { verifying: ['pre-merge-commit', 'commit-msg'], others: ['prepare-commit-msg'] }

/** The hooks that can stop each command: those that `--no-verify` skips, and the others. */
const HOOKS: Readonly<Record<string, { verifying: readonly string[]; others?: readonly string[] }>> = {
  'git commit': { verifying: ['pre-commit', 'commit-msg'], others: ['prepare-commit-msg'] },
  'git push': { verifying: ['pre-push'] },
  'git merge': MERGING,
  'git pull': MERGING,
  'git rebase': { verifying: ['pre-rebase'] },
  'git am': { verifying: ['pre-applypatch', 'applypatch-msg'] },
}

/** Variables that switch a hook manager off, and how its hooks are recognised. */
const SWITCHES = [
  { variable: 'HUSKY', off: /^0$/, manager: /husky/i },
  { variable: 'HUSKY_SKIP_HOOKS', off: /^(1|true)$/, manager: /husky/i },
  { variable: 'LEFTHOOK', off: /^(0|false)$/, manager: /lefthook/i },
  { variable: 'LEFTHOOK_EXCLUDE', off: /./, manager: /lefthook/i },
  { variable: 'SKIP_SIMPLE_GIT_HOOKS', off: /^1$/, manager: /simple.git.hooks/i },
  { variable: 'OVERCOMMIT_DISABLE', off: /^1$/, manager: /overcommit/i },
  { variable: 'SKIP', off: /./, manager: /pre_commit|pre-commit\.com/ },
]

/** A way round the hooks, and which of them it gets round. */
interface Bypass extends Pick<Violation, 'at' | 'correction'> {
  readonly option: string
  readonly names: readonly string[]
  readonly skips?: (hook: Hook) => boolean
}

export const skipHooks = defineBuiltInRule({
  id: 'skip-hooks',
  // Any program may be redirected into a hook.
  on: [...Object.keys(HOOKS), '*'],
  onlyWhereMentioned: HOOK_MENTION,
  decision: 'ask',
  label: { en: 'Skipped hooks', zh: '跳过钩子' },
  help: { en: 'Getting round, or switching off, a hook that the repository has.', zh: '绕过或停用仓库中已有的钩子。' },
  message: {
    en: "This may skip the repository's hooks. Run it with them, and fix what they report.",
    zh: '此命令可能跳过仓库的钩子。请让钩子正常运行，并修复其报告的问题。',
  },
  mayApply: (name) => name !== '*',
  check(call, { git }) {
    if (!Object.hasOwn(HOOKS, call.name)) return forGood(call, git)
    const bypasses = bypassesOf(call, git)
    if (bypasses.length === 0) return 'no'
    const target = git.targetOf(call.globals)
    if (target.kind !== 'repository') return target.kind === 'unknown' ? 'maybe' : 'no'
    return bypasses.flatMap(({ names, skips = () => true, ...violation }) => {
      const skipped = names.flatMap((name) => target.repository.hooks(name)).filter(skips)
      return skipped.length > 0 ? [{ ...violation, message: describe(violation.option, skipped) }] : []
    })
  },
  examples: {
    maybe: [
      'git commit -n -m "fix: x"',
      'git push --no-verify',
      'HUSKY=0 git commit',
      'git -c core.hooksPath=/dev/null commit',
    ],
    no: ['git push -n', 'git commit --no-verify --verify', 'git merge -n dev', 'git commit -m -n'],
  },
})

function forGood(call: Call, git: GitContext): Violation[] {
  const repository = call.certain ? git.repositoryOf(call) : undefined
  const hooks = repository ? hooksSwitchedOffBy(call, { repository, git }) : []
  if (hooks.length === 0) return []
  const { en, zh } = namesOf(hooks)
  const message = {
    en: `This switches off the repository's hooks (${en}) for all later commands. Keep them, and fix what they report.`,
    zh: `此命令会停用仓库的钩子（${zh}），之后的命令都不再运行它们。请保留钩子，并修复其报告的问题。`,
  }
  return [{ message }]
}

const namesOf = (hooks: readonly Hook[]): Message => enumerate([...new Set(hooks.map(({ name }) => name))])

function bypassesOf(call: Call, git: GitContext): Bypass[] {
  // These run no hook that could stop them.
  if (call.has('abort', 'quit', 'ff-only')) return []
  const { verifying, others = [] } = HOOKS[call.name]!
  const names = [...verifying, ...others]
  const bypasses: Bypass[] = []

  // `git pull` lists the option as `--verify`, and the others as `--no-verify`.
  const drop = call.parsed.options.filter(({ name }) => name === 'no-verify' || name === 'verify')
  const last = drop.at(-1)
  if (last && last.negated === (last.name === 'verify')) {
    bypasses.push({ option: '--no-verify', names: verifying, at: last.argument, correction: { drop } })
  }
  if (redirectsHooks(call, git)) {
    const correction = withoutHooksPath(call)
    bypasses.push({ option: 'core.hooksPath', names, skips: ({ configured }) => !configured, correction })
  }
  for (const { variable, off, manager } of SWITCHES) {
    if (call.invocation.env(variable).some((value) => off.test(textOf(value) ?? ''))) {
      bypasses.push({
        option: variable,
        names,
        skips: ({ source }) => manager.test(source),
        correction: { unset: variable },
      })
    }
  }
  return bypasses
}

function redirectsHooks(call: Call, git: GitContext): boolean {
  if (!git.sets(call.globals, 'core.hookspath')) return false
  const path = git.setting(call.globals, 'core.hookspath') ?? { kind: 'known', text: '.git/hooks' }
  const directory = templateOf(resolvePath(path, topOf(call.globals, git)))
  return directory !== git.repositoryOf(call)?.hooksDirectory()
}

function withoutHooksPath({ globals: { words } }: Call): Correction | undefined {
  const at = words.findIndex((word) => /^core\.hookspath=/i.test(templateOf(word)))
  return at > 0 ? { dropGlobals: words.slice(at - 1, at + 1) } : undefined
}

function describe(option: string, hooks: readonly Hook[]): Message {
  const names = namesOf(hooks)
  return {
    en: `${option} skips this repository's hooks (${names.en}). Leave it out, and fix what they report.`,
    zh: `${option} 会跳过此仓库的钩子（${names.zh}）。请去掉它，并修复钩子报告的问题。`,
  }
}
