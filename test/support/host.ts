// The real host in this process, running the built package: run `npm run build` first.
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-agent-default-model'
import type {} from '@deepseek-ai/dsh-agent-presets'
import type {} from '@deepseek-ai/dsh-commands'
import type { CallId, ContentBlock } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-permission-presets'
import type { SessionId } from '@deepseek-ai/dsh-session'
import type { SettingsNamespace } from '@deepseek-ai/dsh-settings'
import type { ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import type { ApprovalOutcome, ApprovalRequest } from '@deepseek-ai/dsh-user-approval'
import type { AskUserQuestionAnswer, AskUserQuestionRequest } from '@deepseek-ai/dsh-user-questions'
import { bootHost, disable, hostModule, type Patches } from './dsh/boot.ts'
import { hostVersion, npmHost } from './dsh/versions.ts'
import { createWorld, type World, type WorldOptions } from './host-world.ts'
import type { Step, ToolCall } from './model.ts'

type Question = AskUserQuestionRequest['questions'][number]
type Answer = Omit<AskUserQuestionAnswer['answers'][number], 'id'>

export interface HostOptions extends Omit<WorldOptions, 'app'> {
  /** Row patches, applied after the plugin's own as a user's would be. */
  readonly patches?: Patches | ((world: World) => Patches)
  /** Lets a session take one of the web app's agent presets: `standard`, `minimal` or `ptc`. */
  readonly presets?: boolean
}

export interface Session {
  readonly agent: Agent
  /** Has the model make these calls in one turn, and returns the text that it saw for each. */
  run(...steps: Step[]): Promise<string[]>
  /** Sends a user message, which picks one of the model's scripts, and returns that turn's tool results. */
  say(text: string): Promise<string[]>
  /** Calls a tool with no model and outside a turn, where the host cannot ask for approval. */
  call(call: ToolCall, signal?: AbortSignal): Promise<ToolExecutionResult>
  /** Runs a slash command, such as `/gitkeel`. */
  command(line: string): Promise<{ readonly kind: string; readonly text?: string } | undefined>
  /** Switches to a permission preset, such as `read-only` or `danger-full-access`. */
  permit(preset: string): void
}

export interface Host extends World, Session {
  readonly ctx: Context
  /** Plays a user who answers every later approval so. Returns the requests, as they arrive. */
  answer(outcome: ApprovalOutcome | ((request: ApprovalRequest) => Promise<ApprovalOutcome>)): ApprovalRequest[]
  /** Plays a user who answers every later question so, as under full access. Returns the questions, as they arrive. */
  answerQuestions(reply: (question: Question) => Answer | Promise<Answer>): Question[]
  /** Merges into the plugin's saved settings, and waits for the parts to follow. */
  configure(settings: object): Promise<void>
  /** How the host's job service knows the first session's agent. */
  readonly jobOwner: Agent
  /** Opens another session in the same host. An agent preset needs the option `presets`. */
  openSession(cwd?: string, agentPreset?: string): Promise<Session>
  close(): Promise<void>
}

/** DSH 0.1 nests the blocks of a tool's result in one more. */
const textOf = (blocks: readonly ContentBlock[]): string =>
  blocks.map((block) => ('content' in block ? textOf(block.content) : 'text' in block ? block.text : '')).join('')

async function openSession(ctx: Context, { host, model }: World, cwd: string, agentPreset?: string): Promise<Session> {
  const preset = host === '0.1' && agentPreset === 'ptc' ? 'code' : agentPreset
  const { agent } = await ctx.agents.create({
    sessionId: `session-${randomUUID()}` as SessionId,
    meta: { cwd },
    agentOptions: ctx.agentDefaultModel.currentSelection(),
    async setup(agentCtx) {
      if (preset) await ctx.agentPresets.mount(agentCtx, preset)
    },
  })
  async function say(text: string): Promise<string[]> {
    const results: string[] = []
    const stop = ctx.on('session/event', (session, event) => {
      if (session.id === agent.id && event.type === 'tool/result') results.push(textOf(event.data.message.content))
    })
    const { createUserMessage } = hostModule(host, 'dsh-llm')
    agent.followup(createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'user' } }))
    await agent.whenIdle().finally(stop)
    return results
  }
  return {
    agent,
    say,
    run(...steps) {
      const task = `Task ${randomUUID()}`
      model.scripts[task] = steps
      return say(task)
    },
    call: ({ tool, args }, signal = new AbortController().signal) =>
      ctx.tools.execute({ callId: randomUUID() as CallId, name: tool, arguments: args, agent, signal }),
    command: async (line) => (await ctx.commands.execute(agent, line, [], new AbortController().signal))?.result,
    permit: (preset) => ctx.permissionPresets.set(agent.session, preset),
  }
}

const PRESET_ROWS: Patches = [
  {
    insert: [
      {
        id: 'agent-presets',
        name: '@deepseek-ai/dsh-agent-presets',
        config: { default: 'minimal', roots: [{ path: join(npmHost, 'config/agent-presets'), trust: 'system' }] },
      },
      { id: 'code-runtime', name: '@deepseek-ai/dsh-code-runtime-worker-thread' },
    ],
  },
]

/** DSH 0.2 has its presets only in the web app, which then must not wait for a browser's answers. */
const WITHOUT_BROWSER: Patches = [
  ...disable('api-remotes', 'directory-picker', 'workspace-controller', 'office-to-pdf'),
  { id: 'web-runtime', config: { openBrowser: false, printUrl: false } },
]

function listenToQuestions(ctx: Context, ask: (request: AskUserQuestionRequest) => Promise<AskUserQuestionAnswer>) {
  const { userQuestions } = ctx
  return userQuestions.registerProvider?.({ ask }) ?? ctx.on('user-questions/request' as never, ask as never)
}

/** Makes a world, boots the host in it and opens a session. The language is English unless `locale` is given. */
export async function startHost({ patches = [], presets, ...options }: HostOptions = {}): Promise<Host> {
  const web = presets && (options.host ?? hostVersion) === '0.2'
  const world = await createWorld({ locale: 'en', app: web ? 'web-app' : undefined, ...options })
  const rows = web ? WITHOUT_BROWSER : presets ? PRESET_ROWS : []
  const own = typeof patches === 'function' ? patches(world) : patches
  return startHostIn(world, [...rows, ...own], web ? 'standard' : undefined).catch((error) => {
    world.close()
    throw error
  })
}

export async function startHostIn(world: World, patches: Patches = [], agentPreset?: string): Promise<Host> {
  const ctx = await bootHost(world, patches)
  let dismissUser: (() => unknown) | undefined
  let dismissAnswerer: (() => unknown) | undefined
  const session = await openSession(ctx, world, world.repo, agentPreset)
  return {
    ...world,
    ...session,
    ctx,
    jobOwner: world.host === '0.1' ? session.agent : (session.agent.id as unknown as Agent),
    openSession: (cwd = world.repo, preset = agentPreset) => openSession(ctx, world, cwd, preset),
    answer(outcome) {
      const requests: ApprovalRequest[] = []
      dismissUser?.()
      dismissUser = ctx.on('approval/request', async (request) => {
        requests.push(request)
        return typeof outcome === 'function' ? outcome(request) : outcome
      })
      return requests
    },
    answerQuestions(reply) {
      const asked: Question[] = []
      dismissAnswerer?.()
      dismissAnswerer = listenToQuestions(ctx, async ({ questions: [question] }) => {
        asked.push(question!)
        return { answers: [{ id: question!.id, ...(await reply(question!)) }] }
      })
      return asked
    },
    async configure(settings) {
      await ctx.settings.update('gitkeel' as SettingsNamespace, settings)
      await new Promise(setImmediate)
    },
    async close() {
      await ctx.fiber.dispose()
      world.close()
    },
  }
}
