import type { Message } from '../../text/message.ts'

/** The first line of the gate's text. The chat colours its card by it, so this module imports no code. */
export const VERDICTS = {
  passed: { en: 'Review gate: passed.', zh: '审查门禁：通过。' },
  blocked: { en: 'Review gate: blocked.', zh: '审查门禁：未通过。' },
} satisfies Record<string, Message>
