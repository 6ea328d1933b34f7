import { once } from 'node:events'
import { SHARE_ENV, Worker } from 'node:worker_threads'
import type { Tasks } from './thread.ts'

/** Runs the guard's slow work off the host's thread. A task never waits for another session's. */
export class Threads {
  /** One is kept between tasks, and any other ends with its task. */
  #idle: Worker | undefined
  #closed = false

  /** Starts a thread while the model thinks, so that the first command need not wait for one. */
  warmUp(): void {
    this.#release(this.#take())
  }

  /** Rejects if the thread dies, as when it runs out of memory. */
  async run<Name extends keyof Tasks>(name: Name, ...args: Parameters<Tasks[Name]>): Promise<ReturnType<Tasks[Name]>> {
    const thread = this.#take()
    thread.ref()
    thread.postMessage({ name, args }, [])
    const [result] = await once(thread, 'message')
    this.#release(thread)
    return result
  }

  close(): void {
    this.#closed = true
    void this.#idle?.terminate()
    this.#idle = undefined
  }

  #take(): Worker {
    const thread = this.#idle ?? this.#start()
    this.#idle = undefined
    return thread
  }

  #start(): Worker {
    const thread = new Worker(new URL('guard-thread.js', import.meta.url), { env: SHARE_ENV })
    return thread.on('error', () => {
      if (this.#idle === thread) this.#idle = undefined
    })
  }

  #release(thread: Worker): void {
    if (this.#idle || this.#closed) return void thread.terminate()
    thread.unref()
    this.#idle = thread
  }
}
