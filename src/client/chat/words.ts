import type { Message } from '../../text/message.ts'

export const words = {
  rejection: { en: 'You rejected this call. Nothing in it ran.', zh: '你拒绝了这次调用，其中的命令均未执行。' },
  denial: { en: 'Gitkeel stopped this call. Nothing in it ran.', zh: 'Gitkeel 拦下了这次调用，其中的命令均未执行。' },
  gh_pr_create: { en: 'The pull request is open.', zh: '拉取请求已创建。' },
  gh_issue_create: { en: 'The issue is open.', zh: '议题已创建。' },
  working: { en: 'Working…', zh: '处理中…' },
  reviewing: { en: 'Reviewing…', zh: '审查中…' },
  stop: { en: 'Stop', zh: '停止' },
  interrupted: {
    en: 'The host stopped before this review ended. /review resumes it.',
    zh: '审查结束前宿主已停止。再次运行 /review 可继续。',
  },
  clean: { en: 'The review found nothing to fix.', zh: '审查没有发现需要修复的问题。' },
  unfinished: { en: 'The review is not complete.', zh: '审查尚未完成。' },
  preExisting: { en: 'Was there before this change', zh: '此次改动之前已存在' },
  unverified: { en: 'Unverified', zh: '未经核实' },
} satisfies Record<string, Message>

export const openFindings = (count: number): Message => ({
  en: `The review found ${count} ${count === 1 ? 'defect' : 'defects'}.`,
  zh: `审查发现 ${count} 个问题。`,
})
