// The real host in this process, running the built package: run `npm run build` first.
import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-agent-default-model'
import type {} from '@deepseek-ai/dsh-agent-presets'
import { boot, healProfilesModuleFallback, loadProfile } from '@deepseek-ai/dsh-app-boot'
import type {} from '@deepseek-ai/dsh-commands'
import { CallId, createUserMessage } from '@deepseek-ai/dsh-llm'
import type {} from '@deepseek-ai/dsh-permission-presets'
import { SessionId } from '@deepseek-ai/dsh-session'
import { settingsNamespace } from '@deepseek-ai/dsh-settings'
import type { ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import type { ApprovalOutcome, ApprovalRequest } from '@deepseek-ai/dsh-user-approval'
import { createWorld, dshPackage, PROFILE, type World, type WorldOptions } from './host-world.ts'
import type { Step, ToolCall } from './model.ts'

type Patches = NonNullable<Parameters<typeof boot>[2]>

export interface HostOptions extends Omit<WorldOptions, 'app'> {
  /** Row patches, applied after the plugin's own as a user's would be. */
  readonly patches?: Patches | ((world: World) => Patches)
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
  /** Merges into the plugin's saved settings, and waits for the parts to follow. */
  configure(settings: object): Promise<void>
  /** Opens another session in the same host. An agent preset needs the row `agent-presets`. */
  openSession(cwd?: string, agentPreset?: string): Promise<Session>
  close(): Promise<void>
}

async function openSession(ctx: Context, { model }: World, cwd: string, agentPreset?: string): Promise<Session> {
  const { agent } = await ctx.agents.create({
    sessionId: SessionId(`session-${randomUUID()}`),
    meta: { cwd },
    agentOptions: ctx.agentDefaultModel.currentSelection(),
    async setup(agentCtx) {
      if (agentPreset) await ctx.agentPresets.mount(agentCtx, agentPreset)
    },
  })
  async function say(text: string): Promise<string[]> {
    const before = agent.session.events.length
    agent.followup(createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'user' } }))
    await agent.whenIdle()
    return agent.session.events
      .slice(before)
      .flatMap((event) => (event.type === 'tool/result' ? event.data.message.content : []))
      .map(({ content }) => content.map((block) => (block.type === 'text' ? block.text : '')).join(''))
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
      ctx.tools.execute({ callId: CallId(randomUUID()), name: tool, arguments: args, agent, signal }),
    command: async (line) => (await ctx.commands.execute(agent, line, [], new AbortController().signal))?.result,
    permit: (preset) => ctx.permissionPresets.set(agent.session, preset),
  }
}

/** Boots the world's profile. The host reads `process.env`, so this changes it: run one host at a time. */
async function bootHost(world: World, patches: Patches = []): Promise<Context> {
  Object.assign(process.env, world.env)
  const anchor = join(dshPackage, 'package.json')
  healProfilesModuleFallback(anchor)
  const bundled = loadProfile('dsh', PROFILE, anchor).layers.flatMap((layer) => layer.patches)
  const root = join(world.profile, 'cordis.yml')
  writeFileSync(root, '[]\n')
  const unwanted = ['hmr', 'session-telemetry-otel'].map((id) => ({ id, disabled: true }))
  return boot('dsh', root, [...bundled, ...unwanted, ...patches])
}

/** Makes a world, boots the host in it and opens a session. The language is English unless `locale` is given. */
export async function startHost({ patches, ...options }: HostOptions = {}): Promise<Host> {
  const world = await createWorld({ locale: 'en', ...options })
  const ctx = await bootHost(world, typeof patches === 'function' ? patches(world) : patches).catch((error) => {
    world.close()
    throw error
  })
  let dismissUser: (() => unknown) | undefined
  return {
    ...world,
    ...(await openSession(ctx, world, world.repo)),
    ctx,
    openSession: (cwd = world.repo, agentPreset) => openSession(ctx, world, cwd, agentPreset),
    answer(outcome) {
      const requests: ApprovalRequest[] = []
      dismissUser?.()
      dismissUser = ctx.on('approval/request', async (request) => {
        requests.push(request)
        return typeof outcome === 'function' ? outcome(request) : outcome
      })
      return requests
    },
    async configure(settings) {
      await ctx.settings.update(settingsNamespace('gitkeel'), settings)
      await new Promise(setImmediate)
    },
    async close() {
      await ctx.fiber.dispose()
      world.close()
    },
  }
}
