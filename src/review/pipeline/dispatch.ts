import pLimit from 'p-limit'
import { maskSecrets } from '../../secrets/scan.ts'
import { messageOf } from '../../text/failure.ts'
import { getOrInsert } from '../../text/get-or-insert.ts'
import type { Message } from '../../text/message.ts'
import { jsonSchemaOf } from '../../tools/tool.ts'
import { fenced, fillPrompt, promptFile } from '../prompts.ts'
import { WorkersUnavailable, type WorkerAssignment, type Worker } from '../session.ts'
import type { FindAnswer } from '../workers/answers.ts'
import { readingTools } from '../workers/reading-tools.ts'
import { UnusableReply } from '../workers/replies.ts'
import { ReviewedTree } from '../workers/tree.ts'
import { stillHolds } from './find.ts'
import { HeadStarts } from './head-starts.ts'
import type { Recorder, Review, Task } from './task.ts'

const ATTEMPTS = 2
const MAX_REPEATED_LENGTH = 8000
const MAX_NAMED_TASKS = 4

const STAGES: Readonly<Record<Task['stage'], Message>> = {
  find: { en: 'Finding defects', zh: '正在查找缺陷' },
  verify: { en: 'Checking the claims', zh: '正在核实意见' },
  arbiter: { en: 'Ordering the findings', zh: '正在给问题排序' },
}

/** What an earlier run answered to the same question, if the code that it quotes is still there. */
export async function cachedAnswer({ state, plan }: Review, { cacheKey }: Task): Promise<FindAnswer | undefined> {
  const answer = cacheKey && state.cache.get(cacheKey())
  return answer?.stage === 'find' && (await stillHolds(plan.revision, answer)) ? answer : undefined
}

/** Hands tasks to workers, within the run's budget of calls, and records how each ends. */
export class Dispatcher {
  readonly #review: Review
  readonly #worker: Worker
  readonly #record: Recorder
  readonly #budget: number
  readonly #equipment: Pick<WorkerAssignment, 'persona' | 'tree' | 'tools'>
  readonly #tried = new Set<string>()
  readonly #headStarts = new HeadStarts()
  /** The labels of the tasks that each fault has cost their answer. */
  readonly #faults = new Map<string, string[]>()
  #calls: number
  #unpaid = 0

  constructor(review: Review, worker: Worker, record: Recorder, budget: number) {
    const tree = new ReviewedTree(review.session.project.checkout, review.plan.revision)
    this.#review = review
    this.#worker = worker
    this.#record = record
    this.#budget = budget
    this.#equipment = { persona: promptFile('reviewer.md'), tree, tools: readingTools(tree) }
    this.#calls = review.run.calls
  }

  /** Why tasks have no answer. Each cause is given once. */
  get errors(): Message[] {
    const faults = [...this.#faults].map(([fault, labels]) => {
      const who = labels.length > MAX_NAMED_TASKS ? undefined : labels.sort().join('; ')
      return {
        en: `No usable reply from ${who ?? `${labels.length} workers`}. ${fault}`,
        zh: `${who ?? `${labels.length} 个子智能体`}：没有可用的回复。${fault}`,
      }
    })
    const spent = {
      en: `The budget of ${this.#budget} calls is spent, and ${this.#unpaid} more are needed. Run it again to allow them, or raise maxCalls.`,
      zh: `${this.#budget} 次调用的预算已用完，还需要 ${this.#unpaid} 次。请再次运行以批准，或调高 maxCalls。`,
    }
    return this.#unpaid > 0 ? [...faults, spent] : faults
  }

  /** The untried tasks of the earliest stage that has any. A task that failed does not hold up later stages. */
  nextWave(tasks: readonly Task[]): Task[] {
    const untried = tasks.filter(({ id }) => !this.#tried.has(id))
    return untried.filter(({ stage }) => stage === untried[0]!.stage)
  }

  /** When an answer cannot be recorded, or no worker can be had, the others are stopped before this rejects. */
  async run(wave: readonly Task[], signal: AbortSignal): Promise<void> {
    const { settings, locale, progress } = this.#review.session
    const halt = new AbortController()
    const either = AbortSignal.any([signal, halt.signal])
    const stage = STAGES[wave[0]!.stage]
    const step = (count: number) =>
      ({ en: `${stage.en}: ${count} of ${wave.length}`, zh: `${stage.zh}：${count}/${wave.length}` })[locale]
    let done = 0
    progress(step(0))
    await pLimit(settings.maxParallel).map(wave, async (task, index) => {
      this.#tried.add(task.id)
      try {
        if (!(await this.#reuse(task))) await this.#perform(task, `${step(index + 1)} (${task.label[locale]})`, either)
        if (!either.aborted) progress(step(++done))
      } catch (error) {
        halt.abort(error)
      }
    })
    halt.signal.throwIfAborted()
  }

  async #reuse(task: Task): Promise<boolean> {
    const answer = await cachedAnswer(this.#review, task)
    const ref = { runId: this.#review.run.runId, taskId: task.id, calls: 0 }
    if (answer) this.#record({ type: 'task-answered', data: { ...ref, answer, cacheKey: null } })
    return answer !== undefined
  }

  async #perform(task: Task, label: string, signal: AbortSignal): Promise<void> {
    const ref = { runId: this.#review.run.runId, taskId: task.id, calls: 1 }
    const onResponse = await this.#headStarts.join(task.sharedText ?? task.id, signal)
    const schema = jsonSchemaOf(task.replySchema)
    let fault: Message | undefined
    let retry = ''
    for (let attempt = 0; attempt < ATTEMPTS && !signal.aborted && this.#spend(); attempt++) {
      let reply: unknown
      try {
        const prompt = (await task.prompt()) + retry
        reply = await this.#ask({ ...this.#equipment, label, prompt, schema, onResponse }, signal)
        const answer = await task.accept(reply)
        return this.#record({ type: 'task-answered', data: { ...ref, answer, cacheKey: task.cacheKey?.() ?? null } })
      } catch (error) {
        if (!(error instanceof UnusableReply)) throw error
        fault = error.text
        retry = retryNote(fault, reply)
        this.#record({ type: 'task-failed', data: { ...ref, error: fault.en, salvaged: error.salvaged } })
      }
    }
    onResponse()
    const { locale } = this.#review.session
    if (fault && !signal.aborted) getOrInsert(this.#faults, fault[locale], () => []).push(task.label[locale])
  }

  async #ask(assignment: WorkerAssignment, signal: AbortSignal): Promise<unknown> {
    try {
      const reply = await this.#worker(assignment, signal)
      assignment.onResponse()
      return reply
    } catch (cause) {
      const { en, zh } = messageOf(cause)
      const words = { en: maskSecrets(en), zh: maskSecrets(zh) }
      throw cause instanceof WorkersUnavailable ? new WorkersUnavailable(words) : new UnusableReply(words, { cause })
    }
  }

  #spend(): boolean {
    const isLeft = this.#calls < this.#budget
    if (isLeft) this.#calls++
    else this.#unpaid++
    return isLeft
  }
}

/** A retry is a new worker. It is shown a reply in prose, which may describe a defect that it would miss. */
function retryNote(fault: Message, reply: unknown): string {
  const earlier = typeof reply === 'string' ? `\n\nIt read:\n${maskSecrets(reply).slice(0, MAX_REPEATED_LENGTH)}` : ''
  return `\n\n${fillPrompt('retry.md', { fault: fenced(fault.en + earlier) })}`
}
