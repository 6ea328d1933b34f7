import type { Message } from '../../text/message.ts'

/** One line of the doctor's report. */
export interface Checkup {
  readonly subject: string
  readonly status: 'ok' | 'problem' | 'absent'
  readonly detail: Message
  readonly path?: string
}
