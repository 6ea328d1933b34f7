// The host's half of the settings page.
import type { Context } from '@deepseek-ai/cordis'
import pLimit from 'p-limit'
import { serveChannel } from '../adapter/channel.ts'
import { readForPage } from './read.ts'
import { saveEdits } from './save.ts'

export function installPage(ctx: Context): void {
  // Nothing may come between one tab's comparison and its write.
  const inTurn = pLimit(1)
  serveChannel(ctx, 'gitkeel', {
    read: () => inTurn(() => readForPage(ctx)),
    save: ({ edits }) => inTurn(async () => ({ outcome: await saveEdits(ctx, edits), saved: await readForPage(ctx) })),
    noteLanguage: ({ locale }) => ctx.gitkeel.notePageLocale(locale === 'zh' ? 'zh' : 'en'),
  })
}
