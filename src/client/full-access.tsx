// The host warns before its own Full access preset only. Ours grants as much, so it gets the same dialog.
import { RiskConfirmation } from '@deepseek-ai/dsh-client-ui-primitives'
import { useEffect, useState, type ReactNode } from 'react'
import { amendCommands, type BrowserContext } from '../dsh/adapter/browser.ts'
import { FULL_ACCESS_THAT_ASKS } from '../dsh/page/protocol.ts'
import { useLocale } from './locale.ts'

const words = {
  title: { en: 'Enable full access, with approvals?', zh: '确认启用“完全权限，保留审批”？' },
  description: {
    en: 'The sandbox is switched off: the agent can change any file and run any command that you can. You are asked only where Gitkeel or another plugin has a question. Use it only for a task that you trust.',
    zh: '沙箱将被关闭：凡是你能修改的文件、能运行的命令，智能体都可以。只有 Gitkeel 或其他插件发起询问时才会征求你的同意。请仅在信任当前任务时使用。',
  },
  acknowledge: { en: 'I accept the risk', zh: '我接受此风险' },
  cancel: { en: 'Cancel', zh: '取消' },
  confirm: { en: 'Enable', zh: '启用' },
}

const CHOICE = new RegExp(`^/permission\\s+${FULL_ACCESS_THAT_ASKS}\\s*$`)

/** With no preset named, the command only says which one is in force. */
const NO_CHOICE = '/permission'

interface Question {
  answer(isConfirmed: boolean): void
}

function Dialog({ answer }: Question): ReactNode {
  const locale = useLocale()
  const [acknowledged, setAcknowledged] = useState(false)
  return (
    <RiskConfirmation
      open
      title={words.title[locale]}
      description={words.description[locale]}
      acknowledgeLabel={words.acknowledge[locale]}
      cancelLabel={words.cancel[locale]}
      closeLabel={words.cancel[locale]}
      confirmLabel={words.confirm[locale]}
      acknowledged={acknowledged}
      onAcknowledgedChange={setAcknowledged}
      onCancel={() => answer(false)}
      onConfirm={() => answer(true)}
    />
  )
}

export function FullAccessConfirmation({ ctx }: { ctx: BrowserContext }): ReactNode {
  const [question, setQuestion] = useState<Question>()
  useEffect(() => {
    const confirm = () =>
      new Promise<boolean>((answer) => setQuestion({ answer })).finally(() => setQuestion(undefined))
    return amendCommands(ctx, async (line) => (CHOICE.test(line) && !(await confirm()) ? NO_CHOICE : line))
  }, [ctx])
  return question && <Dialog {...question} />
}
