import type { Message } from '../../text/message.ts'

/** One line of the doctor's report. An `outdated` hook works, but should be installed again. */
export interface Check {
  readonly subject: string
  readonly status: 'ok' | 'outdated' | 'problem' | 'absent'
  readonly detail: Message
  readonly path?: string
}

/** What the doctor finds in a file that has our hook. */
export interface Diagnosis {
  readonly problems: readonly (Message | false | undefined)[]
  readonly outdated?: Message | false
}
