// The permission preset that gives full file access and still asks. The page has it confirmed as the host's own is.
import type { Context } from '@deepseek-ai/cordis'
import { offerPreset } from './adapter/presets.ts'
import { FULL_ACCESS_THAT_ASKS } from './page/protocol.ts'

const NAME = { en: 'Full access, with approvals', zh: '完全权限，保留审批' }

const DESCRIPTION = {
  en: 'No sandbox. Questions, such as those of Gitkeel, still come to you as approvals.',
  zh: '不使用沙箱。Gitkeel 等发起的询问仍以审批的形式交给你。',
}

export function offerFullAccessThatAsks(ctx: Context): void {
  const { gitkeel } = ctx
  const showAnew = offerPreset(ctx, FULL_ACCESS_THAT_ASKS, {
    sandbox: 'danger-full-access',
    approval: 'ask',
    get name() {
      return NAME[gitkeel.locale()]
    },
    get description() {
      return DESCRIPTION[gitkeel.locale()]
    },
  })
  ctx.on('gitkeel/settings', showAnew)
}
