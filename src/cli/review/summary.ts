import type { Message } from '../../text/message.ts'

/** Both programs show it: `gitkeel` in its list of commands, and `gitkeel review` in its help. */
export const REVIEW_SUMMARY: Message = {
  en: 'have a model review a change, and pass or block it',
  zh: '让模型审查改动，并判定是否通过',
}
