// The row that offers the GitHub tools. Their code loads at the first call.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, ToolExecution } from '@deepseek-ai/dsh-tools'
import type { Caller, MutationEvent } from '../../github/call.ts'
import { render } from '../../github/render.ts'
import type { GitHubTools, ResultOf, ToolName } from '../../github/tools.ts'
import { mountPart } from '../part.ts'
import type { Gitkeel } from '../service.ts'
import { catalogue } from './catalogue.ts'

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
  let loaded: Promise<GitHubTools> | undefined
  const load = () => (loaded ??= import('../../github/tools.ts').then((module) => new module.GitHubTools()))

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
      announce(event) {
        // A listener's failure must not make a change that happened look as if it had not.
        ctx
          .parallel('gitkeel/github-mutation', { ...event, sessionId: agent?.session.id })
          .catch((error: unknown) => ctx.logger.warn(error))
      },
    }
  }

  return (Object.keys(catalogue) as ToolName[]).map((tool): ToolDefinition => {
    const { description, reads = false, ...parameters } = catalogue[tool]
    return {
      name: tool,
      description,
      parameters: { type: 'object', ...parameters },
      output: {
        schema: { type: 'object' },
        render: (_args, result) => [{ type: 'text', text: render(tool, result as unknown as ResultOf<ToolName>) }],
      },
      isConcurrencySafe: () => reads,
      execute: async (args, exec) => (await load()).call(tool, args, callerOf(exec)),
    }
  })
}
