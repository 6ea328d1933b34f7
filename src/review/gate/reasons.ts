// What the gate can hold against a review.
import type { Snapshot } from '../../repo/snapshot/types.ts'
import { verbatim } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { depthOf, type ReviewRun } from '../ledger/state.ts'
import { statusOf } from '../pipeline/view.ts'
import { atLeast, DEPTHS, type Depth } from '../scales.ts'
import type { GateReport } from './report.ts'

export const NOT_REVIEWED: Message = { en: 'This change has not been reviewed.', zh: '此改动尚未经过审查。' }

export const CODE_CHANGED: Message = {
  en: 'The code has changed since it was reviewed.',
  zh: '代码在审查之后又有改动。',
}

export function onlyInPart({ base, head }: Snapshot): Message {
  const since = base?.slice(0, 7)
  const whole =
    base === head
      ? { en: 'the uncommitted edits', zh: '未提交的改动' }
      : { en: `the commits since ${since} with the uncommitted edits`, zh: `${since} 之后的提交及未提交的改动` }
  return {
    en: `The latest review covers only a part of ${whole.en}. Review the whole, or name the part to judge.`,
    zh: `最近一次审查只涵盖了${whole.zh}中的一部分。请审查全部，或指明要判定的部分。`,
  }
}

export const unknownRun = (runId: string): Message => ({
  en: `There is no run "${runId}".`,
  zh: `没有审查“${runId}”。`,
})

const UNFINISHED: Readonly<Record<Exclude<ReturnType<typeof statusOf>, 'complete'>, Message>> = {
  pending: { en: 'The run is pending.', zh: '此次审查正在等待结果。' },
  running: { en: 'The run is running.', zh: '此次审查仍在进行。' },
  incomplete: { en: 'The run is incomplete.', zh: '此次审查尚未完成。' },
  failed: { en: 'The run failed.', zh: '此次审查失败了。' },
  cancelled: { en: 'The run is cancelled.', zh: '此次审查已取消。' },
  stale: { en: 'The run is stale.', zh: '此次审查已过时。' },
}

export function faultsOf(run: ReviewRun, decisive: ReviewRun, wanted: Depth | undefined): Message[] {
  const { outcome } = run
  const status = statusOf(run)
  const depth = depthOf(run)
  const missing = outcome?.missingOutputs.length ?? 0
  const isTooShallow = wanted !== undefined && !atLeast(DEPTHS, depth, wanted)
  return [
    decisive !== run && {
      en: `Run ${decisive.runId} has taken the place of this one.`,
      zh: `此次审查已被 ${decisive.runId} 取代。`,
    },
    !run.independent && {
      en: 'The run is not independent: its results are made by hand.',
      zh: '此次审查不是独立审查：结果由手工提交。',
    },
    status !== 'complete' && UNFINISHED[status],
    ...(status === 'complete' ? [] : (outcome?.errors ?? [])).map(verbatim),
    missing > 0 && { en: `Tasks without a result: ${missing}.`, zh: `没有结果的任务：${missing} 个。` },
    outcome?.needsHuman === true && {
      en: `The arbiter asks for a person: ${outcome.summary}`,
      zh: `仲裁者要求人工介入：${outcome.summary}`,
    },
    isTooShallow && { en: `The run is ${depth}, not ${wanted}.`, zh: `此次审查的深度是 ${depth}，不是 ${wanted}。` },
  ].filter((reason) => reason !== false)
}

export function leftoversOf({ open, unverified, unreviewed }: GateReport): Message[] {
  const counted = ({ length }: readonly unknown[], en: string, zh: string): Message[] =>
    length === 0 ? [] : [{ en: `${en}: ${length}.`, zh: `${zh}：${length} 个。` }]
  return [
    ...counted(open, 'Open findings', '未解决的问题'),
    ...counted(unverified, 'Unverified findings', '未经核实的问题'),
    ...counted(unreviewed, 'Unreviewed files', '未审查的文件'),
  ]
}
