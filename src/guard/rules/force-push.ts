import { display, mapValue, templateOf } from '../../analysis/index.ts'
import type { GitContext } from '../../git/git-context.ts'
import { isDeletion, mirrorSetting, type Push, type Refspec, refspecsOf } from '../../git/push.ts'
import { safeLeaseFor } from '../../git/work/leases.ts'
import { ifAvailable } from '../../git/workspace.ts'
import type { Message } from '../../text/message.ts'
import { defineBuiltInRule, type Violation } from '../rule.ts'
import { sentences, shorten } from '../wording.ts'

const HARM: Message = {
  en: 'This push can erase commits that you have not seen.',
  zh: '此次推送可能覆盖你尚未看到的提交。',
}

const USE_LEASE = sentences(HARM, {
  en: 'Use --force-with-lease --force-if-includes in place of --force or -f.',
  zh: '请用 --force-with-lease --force-if-includes 代替 --force 或 -f。',
})

const NAME_COMMIT: Message = {
  en: 'Here a lease must name what it replaces: look with git ls-remote, then push with --force-with-lease=REF:ID.',
  zh: '此处的 lease 必须写明要替换的内容：请先用 git ls-remote 查看，再用 --force-with-lease=<引用>:<ID> 推送。',
}

const NAME_BRANCHES: Message = {
  en: 'A mirror overwrites or deletes every ref of the remote: name the branches, with --force-with-lease if need be.',
  zh: '镜像推送会覆盖或删除远程的所有引用：请写明要推送的分支，必要时加上 --force-with-lease。',
}

export const forcePush = defineBuiltInRule({
  id: 'force-push',
  on: 'git push',
  decision: 'deny',
  label: { en: 'Force pushes', zh: '强制推送' },
  help: { en: 'A forced push without a lease.', zh: '未使用 --force-with-lease 的强制推送。' },
  appliesToStoredCode: true,
  message: USE_LEASE,
  check(push, { git }) {
    const refspecs = refspecsOf(push, git)
    const mirror = push.option('mirror')
    const mirroring = mirrorSetting(push, git)
    const violations = [
      ...byFlag(push, git),
      ...(mirror ? [{ at: mirror.argument, option: '--mirror', message: sentences(HARM, NAME_BRANCHES) }] : []),
      ...(mirroring ? [{ message: sentences(HARM, forcedBy(mirroring), NAME_BRANCHES) }] : []),
      ...refspecs.filter(({ forced }) => forced === 'yes').map((refspec) => byRefspec(refspec, push, git)),
    ]
    if (violations.length > 0) return violations
    return refspecs.some(({ forced }) => forced === 'maybe') ? 'maybe' : push.flag('force')
  },
  examples: {
    yes: ['git push -uf origin main', 'git push origin +main', 'git push --force-with-lease -f', 'git push --mirror'],
    no: ['git push --force-with-lease', 'git push -o -f', 'git push origin "feat/$name"', 'git push -f --dry-run'],
    maybe: ['git push origin "$ref"', 'git push $FLAGS'],
  },
})

function byFlag(push: Push, git: GitContext): Violation[] {
  const drop = push.uses('force')
  if (drop.length === 0) return []
  const add = leaseToAdd(push, () => safeLeaseFor(push, git))
  const advice = add ? { correction: { drop, add } } : { message: sentences(HARM, NAME_COMMIT) }
  return [{ at: drop[0]!.argument, option: '--force', ...advice }]
}

/** Those options of a safe lease that the push lacks. One that names its commit needs nothing more. */
function leaseToAdd(push: Push, find: () => readonly string[] | undefined): readonly string[] | undefined {
  const given = push.uses('force-with-lease').map(({ value }) => value && templateOf(value))
  if (given.length > 0 && given.every((lease) => lease?.includes(':'))) return []
  const isGiven = (option: string) =>
    option === '--force-if-includes'
      ? push.has('force-if-includes')
      : option === '--force-with-lease' && given.includes(undefined)
  return ifAvailable(find)?.filter((option) => !isGiven(option))
}

function byRefspec(refspec: Refspec, push: Push, git: GitContext): Violation {
  const { argument, setting } = refspec
  if (setting !== undefined || !argument) {
    const advice = {
      en: 'Name both sides, as in "git push --force-with-lease origin main:main".',
      zh: '请写明两端的分支，如“git push --force-with-lease origin main:main”。',
    }
    return { at: argument, message: sentences(HARM, forcedBy(setting!), advice) }
  }
  const word = argument.fromDisk ? '+…' : shorten(display(argument))
  const advice = {
    en: `The "+" of ${word} forces it, even beside a lease: remove the "+" and use --force-with-lease.`,
    zh: `${word} 中的“+”会强制覆盖，即使带有 lease 也一样：请去掉“+”，改用 --force-with-lease。`,
  }
  // A bare lease would also force the refspecs that had no `+`.
  const add = isDeletion(refspec)
    ? []
    : leaseToAdd(push, () => safeLeaseFor(push, git, [refspec], push.operands.length > 2))
  if (!add) return { at: argument, option: '+refspec', message: sentences(HARM, advice, NAME_COMMIT) }
  const replace = [[argument, mapValue(argument, (text) => text.slice(1))]] as const
  return { at: argument, option: '+refspec', message: sentences(HARM, advice), correction: { replace, add } }
}

const forcedBy = (key: string): Message => ({
  en: `The setting ${key} forces it.`,
  zh: `配置项 ${key} 使其成为强制推送。`,
})
