// The page's own text. The labels of the fields come from the table of settings.
import type { Message } from '../../text/message.ts'

export const words = {
  guardOptions: { en: 'Guard options', zh: '守卫选项' },
  guardOptionsHelp: { en: 'What is watched, and what a denial says.', zh: '监视哪些内容，以及拒绝时如何说明。' },
  off: { en: 'Off', zh: '已关闭' },
  guardOff: { en: 'None of this applies while Enforce is off.', zh: '守卫已关闭，以下设置均不生效。' },
  noBranchNamed: {
    en: "With none named, only a project's own list protects a branch.",
    zh: '未填写时，只有项目自己的列表能保护分支。',
  },
  branchRuleOff: {
    en: 'The rule above is off, so these are not protected.',
    zh: '上面的规则已关闭，这些分支不受保护。',
  },
  allBranchesProtected: {
    en: 'Until the settings are corrected, every branch is protected.',
    zh: '设置修正之前，所有分支都受保护。',
  },
  commaHint: { en: 'Separate with commas', zh: '用逗号分隔' },

  tryTitle: { en: 'Try a command', zh: '试一条命令' },
  tryHelp: {
    en: 'Judged by the settings below, saved or not. Nothing runs and no repository is read.',
    zh: '按下方设置判定（含未保存的修改）。不会执行命令，也不会读取仓库。',
  },
  shell: { en: 'Shell', zh: '所用 shell' },
  allow: { en: 'Allowed', zh: '放行' },
  ask: { en: 'Asks first', zh: '先询问' },
  deny: { en: 'Denied', zh: '已拒绝' },
  agentIsTold: { en: 'The agent is told', zh: '智能体将收到' },
  userIsAsked: { en: 'You are asked', zh: '你将被询问' },
  unwatched: { en: 'Allowed, unchecked', zh: '放行，未经检查' },
  depends: { en: 'It depends', zh: '视情况而定' },
  dependsHelp: {
    en: 'The verdict turns on something that this box cannot see, such as the current branch, unsaved work or a variable.',
    zh: '结论取决于此处看不到的信息，如当前分支、未保存的工作或变量。',
  },
  mayDiffer: {
    en: "The agent's repository can change this: its unsaved work, its branch and its conventions count too.",
    zh: '智能体所在的仓库可能改变此结论：未保存的工作、当前分支和项目约定也会被考虑。',
  },
  parserFailed: { en: 'The parser could not start:', zh: '解析器无法启动：' },

  save: { en: 'Save', zh: '保存' },
  discard: { en: 'Discard', zh: '放弃修改' },
  keepBoth: { en: 'Keep both', zh: '两者都保留' },
  keepMine: { en: 'Keep mine', zh: '保留我的' },
  takeTheirs: { en: 'Take theirs', zh: '采用对方的' },
  correct: { en: 'Correct it', zh: '修正' },
  useDefault: { en: 'Use the default', zh: '使用默认值' },
  unsaved: { en: 'Unsaved changes', zh: '有未保存的修改' },
  saving: { en: 'Saving…', zh: '保存中…' },
  saved: { en: 'Saved. It applies to the next command.', zh: '已保存，对下一条命令生效。' },
  notSaved: { en: 'Not saved: ', zh: '未保存：' },
  unconfirmed: {
    en: 'Could not confirm the save: the host did not answer. Your edits are kept, and saving again is safe.',
    zh: '无法确认是否已保存：宿主没有响应。你的修改仍在，可以放心再次保存。',
  },
  unsound: { en: 'Some settings do not work as written.', zh: '有些设置无法按原样生效。' },
  unreadable: {
    en: 'The settings cannot be read. Nothing is saved until you correct the file.',
    zh: '无法读取设置。修正文件之前不会保存任何内容。',
  },
  cutOff: {
    en: 'The host does not answer, so this may be out of date.',
    zh: '宿主没有响应，以下内容可能已过时。',
  },
  loading: { en: 'Loading…', zh: '加载中…' },
  unavailable: {
    en: 'The host does not answer. Its settings are open only to its owner, on the same machine.',
    zh: '宿主没有响应。只有其所有者在本机才能打开设置。',
  },
} satisfies Record<string, Message>

/** The values of the settings' choices. */
export const choiceWords: Readonly<Record<string, Message>> = {
  allow: { en: 'Allow', zh: '放行' },
  ask: { en: 'Ask', zh: '询问' },
  deny: { en: 'Deny', zh: '拒绝' },
  off: { en: 'Off', zh: '关闭' },
  true: { en: 'On', zh: '开启' },
  false: { en: 'Off', zh: '关闭' },
  blocker: { en: 'Blocker', zh: '阻断' },
  important: { en: 'Important', zh: '重要' },
  nit: { en: 'Nit', zh: '小问题' },
}

export const lineNumber = (line: number): Message => ({ en: `line ${line}`, zh: `第 ${line} 行` })

export const toCorrect = (labels: readonly string[]): Message => ({
  en: `Not saved. Correct: ${labels.join(', ')}.`,
  zh: `未保存。请修正：${labels.join('、')}。`,
})

export const changedMeanwhile = (labels: readonly string[]): Message => ({
  en: `Not saved. Changed elsewhere: ${labels.join(', ')}. Choose what to keep.`,
  zh: `未保存。已在别处被修改：${labels.join('、')}。请选择保留哪个。`,
})

export function changedElsewhere(entry: string | boolean): Message {
  const { en, zh } = choiceWords[String(entry)] ?? { en: entry, zh: entry }
  return { en: `Changed elsewhere to "${en}" while you were editing.`, zh: `你编辑期间，此项已在别处被改为“${zh}”。` }
}

export const inTheFile = ({ en, zh }: Message): Message => ({ en: `In the file, ${en}.`, zh: `文件中的${zh}。` })
