import type { Locale, Message } from './message.ts'

/** An error that a user can cause and correct, such as a wrong argument. Whoever shows it chooses the language. */
export class Failure extends Error {
  readonly text: Message

  constructor(text: Message, options?: ErrorOptions) {
    super(text.en, options)
    this.text = text
  }
}

/** Text that exists in one language only, such as git's own words. */
export const verbatim = (text: string): Message => ({ en: text, zh: text })

export const messageOf = (error: unknown): Message =>
  error instanceof Failure ? error.text : verbatim((error as Error).message)

/** The error as someone who reads `locale` should see it. */
export const localized = (error: unknown, locale: Locale): unknown =>
  error instanceof Failure ? new Error(error.text[locale], { cause: error }) : error

/** The result of `work`, or nothing if it throws. For where every cause of failure has the same meaning. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
