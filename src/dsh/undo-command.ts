// `/gitkeel undo`, which loads at its first use.
import type { Context } from '@deepseek-ai/cordis'
import type { CommandInvocation } from '@deepseek-ai/dsh-commands'
import type { Message } from '../text/message.ts'
import { BRING_BACK, describeList, describeNothing, describeOutcome, describeUndo } from '../undo/describe.ts'
import { applyUndo, findUndo, listUndos } from '../undo/undo.ts'
import { leaveNotice } from './adapter/notice.ts'

export interface UndoOrder {
  readonly operands: readonly string[]
  readonly list?: boolean
  readonly yes?: boolean
  readonly 'dry-run'?: boolean
}

const COMMAND = '/gitkeel undo'

const NOT_APPROVED: Message = {
  en: `Nothing was changed. To bring this back without a question: ${COMMAND} --yes`,
  zh: `未做任何更改。若要不经询问直接恢复：${COMMAND} --yes`,
}

const FOR_THE_AGENT: Message = {
  en: `The user ran ${COMMAND}, which brought back the following. Keep it.`,
  zh: `用户运行了 ${COMMAND}，恢复了以下内容。请予以保留。`,
}

export async function undo(ctx: Context, { agent, commandId, signal }: CommandInvocation, order: UndoOrder) {
  const locale = ctx.gitkeel.locale()
  const request = { cwd: ctx.gitkeel.directory(agent), operands: order.operands }
  const nothing = () => describeNothing(request, locale)
  if (order.list) {
    const undos = listUndos(request)
    return undos.length > 0 ? describeList(undos, locale) : nothing()
  }

  const found = findUndo(request)
  if (!found) return nothing()
  const loss = describeUndo(found, request.cwd, locale)
  if (order['dry-run']) return loss
  const question = `${loss}\n${BRING_BACK[locale]}`
  const approved = order.yes || (await ctx.gitkeel.ask({ agent, name: COMMAND, signal }, question)).approved
  if (!approved) return `${NOT_APPROVED[locale]}\n${loss}`

  const outcome = applyUndo(request, found)
  if (!outcome) return nothing()
  const restored = describeUndo(outcome.undo, request.cwd, locale)
  leaveNotice(agent, {
    id: `gitkeel-undo-${commandId}`,
    summary: COMMAND,
    blocks: [`${FOR_THE_AGENT[locale]}\n${restored}`],
  })
  return `${describeOutcome(outcome, COMMAND, locale)}\n${restored}`
}
