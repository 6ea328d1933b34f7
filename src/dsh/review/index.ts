// The row that offers code review. Its code loads at the first call.
import type { Context } from '@deepseek-ai/cordis'
import { mountPart } from '../part.ts'
import { registerCommand } from './command.ts'
import { defineTools } from './tools.ts'

export const name = 'gitkeel-review'

export function apply(ctx: Context): void {
  mountPart(ctx, { id: 'review', needs: ['sandboxPolicy'], tools: defineTools, start: registerCommand })
}
