import type { Decision } from '../guard/verdict.ts'
import type { Message } from '../text/message.ts'
import type { DiagnosticLevel } from './diagnostic.ts'
import type { Style } from './paint.ts'

/** The word and the colour that announce a finding. */
export interface Label extends Message {
  readonly colour: Style
}

export const LEVELS: Readonly<Record<DiagnosticLevel, Label>> = {
  error: { en: 'error', zh: '错误', colour: 'red' },
  warning: { en: 'warning', zh: '警告', colour: 'yellow' },
  note: { en: 'note', zh: '提示', colour: 'cyan' },
}

export const DECISIONS: Readonly<Record<Decision | 'off', Label>> = {
  deny: { en: 'deny', zh: '拒绝', colour: 'red' },
  ask: { en: 'ask', zh: '询问', colour: 'yellow' },
  allow: { en: 'allow', zh: '允许', colour: 'green' },
  off: { en: 'off', zh: '关闭', colour: 'dim' },
}
