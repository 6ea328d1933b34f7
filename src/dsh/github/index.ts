// The row that offers the GitHub tools. Their code loads at the first call.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Caller, MutationEvent } from '../../github/call.ts'
import { render } from '../../github/render.ts'
import { gitHubTools } from '../../github/tools.ts'
import { mountPart } from '../part.ts'
import { loadReview } from '../review/session.ts'
import type { Gitkeel } from '../service.ts'
import { toolDefinition } from '../tool-definition.ts'

export interface GitHubMutation extends MutationEvent {
  readonly sessionId: string | undefined
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    'gitkeel/github-mutation'(event: GitHubMutation): void
  }
}

export const name = 'gitkeel-github'

export function apply(ctx: Context): void {
  mountPart(ctx, { id: 'github', needs: ['sandboxPolicy'], tools: defineTools })
}

function defineTools(ctx: Context, gitkeel: Gitkeel): ToolDefinition[] {
  // A wait for checks must not outlive the part.
  const unloading = new AbortController()
  ctx.effect(() => () => unloading.abort())

  function callerOf(exec: ToolExecution): Caller {
    const { agent } = exec
    const settings = gitkeel.settings()
    return {
      workspace: gitkeel.sandbox(agent).workspaceRoot,
      directory: gitkeel.directory(agent),
      locale: gitkeel.locale(),
      signal: AbortSignal.any([exec.signal, unloading.signal]),
      gh: { path: settings.github.ghPath || undefined, timeoutMs: settings.github.timeoutMs },
      guard: settings,
      recordDirectory: gitkeel.statePath('github'),
      isReadOnly: () => gitkeel.sandbox(agent).mode === 'read-only',
      confirm: (question, signal) => gitkeel.ask({ ...exec, signal }, question),
      async openFindings(cwd, commit) {
        const review = await loadReview()
        const location = { stateDir: settings.review.stateDir, profile: gitkeel.statePath() }
        return review.openFindingsOf((await review.openProject(cwd, location)).ledger, commit)
      },
      announce(event) {
        // A listener's failure must not make a change that happened look as if it had not.
        ctx
          .parallel('gitkeel/github-mutation', { ...event, sessionId: agent?.session.id })
          .catch((error: unknown) => ctx.logger.warn(error))
      },
    }
  }

  return gitHubTools.map((tool) =>
    toolDefinition(ctx, tool, { contextOf: callerOf, render: (result) => render(tool.name, result as never) }),
  )
}
