import pLimit from 'p-limit'
import { messageOf } from '../../text/failure.ts'
import type { Message } from '../../text/message.ts'
import { fillPrompt, promptFile } from '../prompts.ts'
import type { Worker } from '../session.ts'
import { jsonSchemaOf, UnusableReply } from '../workers/replies.ts'
import { stillHolds } from './find.ts'
import type { Recorder, Review, Task } from './task.ts'

const ATTEMPTS = 2
/** Finders may spend this share of the calls, so that what they find can still be put to a vote. */
const FINDERS_SHARE = 0.75

const STAGES: Readonly<Record<Task['stage'], Message>> = {
  find: { en: 'Review: find', zh: '审查：查找' },
  verify: { en: 'Review: verify', zh: '审查：核实' },
  arbiter: { en: 'Review: order', zh: '审查：排序' },
}

/** Hands tasks to workers, within the run's budget of calls, and records how each ends. */
export class Dispatcher {
  /** Why tasks have no answer. */
  readonly errors = new Set<string>()
  readonly #tried = new Set<string>()
  readonly #review: Review
  readonly #worker: Worker
  readonly #record: Recorder
  readonly #limits: Readonly<Record<Task['stage'], number>>
  #calls: number

  constructor(review: Review, worker: Worker, record: Recorder) {
    const { maxCalls } = review.session.settings
    this.#review = review
    this.#worker = worker
    this.#record = record
    this.#calls = review.run.calls
    const find = this.#calls + Math.ceil((maxCalls - this.#calls) * FINDERS_SHARE)
    this.#limits = { find, verify: maxCalls, arbiter: maxCalls }
  }

  /** The untried tasks of the earliest stage that has any. A task that failed does not hold up later stages. */
  nextWave(tasks: readonly Task[]): Task[] {
    const untried = tasks.filter(({ id }) => !this.#tried.has(id))
    return untried.filter(({ stage }) => stage === untried[0]!.stage)
  }

  /** When an answer cannot be recorded, the other workers are stopped before this rejects. */
  async run(wave: readonly Task[], signal: AbortSignal): Promise<void> {
    const { settings, locale, progress } = this.#review.session
    const halt = new AbortController()
    const either = AbortSignal.any([signal, halt.signal])
    let done = 0
    const stage = STAGES[wave[0]!.stage][locale]
    progress(`${stage} 0/${wave.length}`)
    await pLimit(settings.maxParallel).map(wave, async (task, index) => {
      this.#tried.add(task.id)
      const step = (count: number) => `${stage} ${count}/${wave.length}: ${task.label[locale]}`
      try {
        if (!(await this.#reuse(task))) await this.#perform(task, step(index + 1), either)
        progress(step(++done))
      } catch (error) {
        halt.abort(error)
      }
    })
    halt.signal.throwIfAborted()
  }

  async #reuse({ id: taskId, cacheKey }: Task): Promise<boolean> {
    const { state, plan, run } = this.#review
    const answer = cacheKey === undefined ? undefined : state.cache.get(cacheKey)
    if (answer?.stage !== 'find' || !(await stillHolds(plan.revision, answer))) return false
    this.#record({ type: 'task-answered', data: { runId: run.runId, taskId, calls: 0, answer, cacheKey: null } })
    return true
  }

  async #perform(task: Task, label: string, signal: AbortSignal): Promise<void> {
    const ref = { runId: this.#review.run.runId, taskId: task.id, calls: 1 }
    let fault: Message | undefined
    for (let attempt = 0; attempt < ATTEMPTS && !signal.aborted && this.#spend(task); attempt++) {
      try {
        const answer = await task.accept(await this.#ask(task, label, fault, signal))
        return this.#record({ type: 'task-answered', data: { ...ref, answer, cacheKey: task.cacheKey ?? null } })
      } catch (error) {
        if (!(error instanceof UnusableReply)) throw error
        fault = error.text
        this.#record({ type: 'task-failed', data: { ...ref, error: fault.en } })
      }
    }
    if (!fault) return
    this.#disclose({
      en: `No usable reply from ${task.label.en}. ${fault.en}`,
      zh: `${task.label.zh}：没有可用的回复。${fault.zh}`,
    })
  }

  async #ask(task: Task, label: string, fault: Message | undefined, signal: AbortSignal): Promise<unknown> {
    const retry = fault === undefined ? '' : `\n\n${fillPrompt('retry.md', { fault: fault.en })}`
    const assignment = {
      label,
      persona: promptFile('reviewer.md'),
      prompt: (await task.prompt()) + retry,
      schema: jsonSchemaOf(task.replySchema),
    }
    return this.#worker(assignment, signal).catch((cause: unknown) => {
      throw new UnusableReply(messageOf(cause), { cause })
    })
  }

  #spend({ stage }: Task): boolean {
    if (this.#calls < this.#limits[stage]) {
      this.#calls++
      return true
    }
    const { maxCalls } = this.#review.session.settings
    this.#disclose({
      en: `The budget of ${maxCalls} calls is too small for this change. Raise maxCalls and resume.`,
      zh: `${maxCalls} 次调用的预算不足以审查此改动。请调高 maxCalls 后继续。`,
    })
    return false
  }

  #disclose(error: Message): void {
    this.errors.add(error[this.#review.session.locale])
  }
}
