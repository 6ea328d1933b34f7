// The page's own text. The labels of the fields come from the schema.
import type { Message } from '../text/message.ts'

export const words = {
  guardOptions: { en: 'Guard options', zh: '守卫选项' },
  guardOptionsHelp: { en: 'What is watched, and what a denial says.', zh: '监视哪些内容，以及拒绝时如何说明。' },
  off: { en: 'Off', zh: '已关闭' },
  commaHint: { en: 'Separate with commas', zh: '用逗号分隔' },

  tryTitle: { en: 'Try a command', zh: '试一条命令' },
  tryHelp: {
    en: 'Judged by the settings below, saved or not. Nothing runs and no repository is read.',
    zh: '按下方设置判定（含未保存的修改）。不会执行命令，也不会读取仓库。',
  },
  allow: { en: 'Allowed', zh: '放行' },
  ask: { en: 'Asks first', zh: '先询问' },
  deny: { en: 'Denied', zh: '已拒绝' },
  agentIsTold: { en: 'The agent is told', zh: '智能体将收到' },
  userIsAsked: { en: 'You are asked', zh: '你将被询问' },
  parserFailed: { en: 'The parser could not start:', zh: '解析器无法启动：' },

  save: { en: 'Save', zh: '保存' },
  discard: { en: 'Discard', zh: '放弃修改' },
  reload: { en: 'Reload settings', zh: '重新加载设置' },
  unsaved: { en: 'Unsaved changes', zh: '有未保存的修改' },
  invalid: { en: 'Correct the marked fields to save.', zh: '请先修正标出的字段。' },
  saving: { en: 'Saving…', zh: '保存中…' },
  saved: { en: 'Saved. It applies to the next command.', zh: '已保存，对下一条命令生效。' },
  conflict: {
    en: 'Not saved: the settings were changed elsewhere. Reloading drops your edits.',
    zh: '未保存：设置已在别处被修改。重新加载会放弃你的修改。',
  },
  refused: { en: 'Not saved: the host did not accept it.', zh: '未保存：宿主没有接受这些修改。' },
  readOnly: { en: 'These settings are read-only here.', zh: '此处的设置为只读。' },
  loading: { en: 'Loading…', zh: '加载中…' },
  unavailable: {
    en: 'The host offers no settings to this page. Open it on the same machine, or run /gitkeel to see what is wrong.',
    zh: '宿主未向此页面提供设置。请在本机打开，或运行 /gitkeel 查看原因。',
  },
} satisfies Record<string, Message>

/** The values of the schema's choices. */
export const choiceWords: Readonly<Record<string, Message>> = {
  allow: { en: 'Allow', zh: '放行' },
  ask: { en: 'Ask', zh: '询问' },
  deny: { en: 'Deny', zh: '拒绝' },
  off: { en: 'Off', zh: '关闭' },
  blocker: { en: 'Blocker', zh: '阻断' },
  important: { en: 'Important', zh: '重要' },
  nit: { en: 'Nit', zh: '小问题' },
}

export const problems = {
  badValue: (text: string): Message => ({ en: `"${text}" is not allowed here.`, zh: `此处不能填写“${text}”。` }),
  badName: (name: string): Message => ({
    en: `"${name}" is not a name. Separate names with commas.`,
    zh: `“${name}”不是有效的名称。多个名称请用逗号分隔。`,
  }),
  badNumber(min = 0, max?: number): Message {
    if (max === undefined) return { en: `Enter a whole number, ${min} or more.`, zh: `请输入不小于 ${min} 的整数。` }
    return { en: `Enter a whole number from ${min} to ${max}.`, zh: `请输入 ${min} 到 ${max} 之间的整数。` }
  },
}
