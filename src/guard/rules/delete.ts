import { afterFailedCd } from '../../git/work/directories.ts'
import { isSelective, lostByRemoval } from '../../git/work/removal/losses.ts'
import { mayRemove, PRECIOUS_MENTION, removalsOf, removing } from '../../git/work/removal/removal.ts'
import { replacementsBy } from '../../git/work/removal/replacement.ts'
import { withFacts } from '../../git/workspace.ts'
import type { Message } from '../../text/message.ts'
import { violationOf } from '../loss-wording.ts'
import { defineBuiltInRule, type Violation } from '../rule.ts'
import { withCause } from '../wording.ts'

const UNKNOWN_CONTENT: Message = {
  en: 'This deletes a folder whose content could not be checked. Make sure that it holds no work.',
  zh: '此命令会删除一个目录，且无法确认其中的内容。请确认其中没有工作成果。',
}

export const deleteRule = defineBuiltInRule({
  id: 'delete',
  on: [...removing, '*'],
  onlyWhereMentioned: PRECIOUS_MENTION,
  decision: 'ask',
  label: { en: 'Deleted work', zh: '删除工作成果' },
  help: {
    en: 'A recursive removal of unsaved work, or of the home folder.',
    zh: '递归删除未保存的工作成果或主目录。',
  },
  message: UNKNOWN_CONTENT,
  mayApply: mayRemove,
  check(given, { git }) {
    // Any command whose name is unknown might be `rm`, and hardly any is.
    const removals = given.certain ? [...removalsOf(given, git), ...replacementsBy(given, git)] : []
    if (removals.length === 0) return 'no'
    const call = afterFailedCd(given, git) ?? given
    return removals.flatMap((removal): Violation[] => {
      const at = removal.argument
      return withFacts(
        () => {
          const losses = lostByRemoval(removal, call, git)
          return losses === 'maybe'
            ? [{ at, maybe: true }]
            : losses.map((loss) => ({ at, ...violationOf(loss, call, git) }))
        },
        // A search of a huge tree for some name is nearly always a cleaning of caches.
        (cause) => [{ at, maybe: isSelective(removal), message: withCause(UNKNOWN_CONTENT, cause) }],
      )
    })
  },
  examples: {
    yes: ['rm -rf /', 'rm -r /usr/', 'rm -rf "$OUT"/*', 'find / -type f -delete'],
    no: ['rm -f a.txt', 'find . -name "*.txt"', 'rsync -a app/ copy/', 'rm -rf "$(mktemp -d)"'],
    maybe: ['rm -rf "$folder"', 'rm -rf notes'],
  },
})
