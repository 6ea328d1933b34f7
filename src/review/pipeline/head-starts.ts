import { setTimeout } from 'node:timers/promises'

/** By then a provider has read the first prompt, whether or not it has answered. */
const MAX_WAIT_MS = 5000

/** A provider caches a prompt only once it has read it, so of the workers that share a text, one goes ahead. */
export class HeadStarts {
  readonly #leaders = new Map<string, AbortSignal>()

  /** Resolves when the caller may start, to the function by which a leader lets the others go. */
  async join(sharedText: string, signal: AbortSignal): Promise<() => void> {
    const leader = this.#leaders.get(sharedText)
    if (leader) {
      await setTimeout(MAX_WAIT_MS, undefined, { signal: AbortSignal.any([leader, signal]) }).catch(() => {})
      return () => {}
    }
    const responded = new AbortController()
    this.#leaders.set(sharedText, responded.signal)
    return () => responded.abort()
  }
}
