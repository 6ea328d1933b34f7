// Runs a part that offers tools, for as long as it is switched on and nothing stands in its way.
import type { Context, Fiber } from '@deepseek-ai/cordis'
import type { JsonValue, ToolDefinition } from '@deepseek-ai/dsh-tools'
import type { Message } from '../text/message.ts'
import type { PartStatus } from './page/protocol.ts'
import type { Gitkeel, PartId, StatusSource } from './service.ts'

export interface Part {
  readonly id: PartId
  /** Host services that the part reads from `ctx`, beside `tools` and `gitkeel`. */
  readonly needs?: readonly string[]
  tools?(ctx: Context, gitkeel: Gitkeel): ToolDefinition[]
  /** The names of tools that `start` brings in by itself. */
  readonly claims?: readonly string[]
  /** Registers whatever else the part has, such as a slash command. May return what `/gitkeel` should say. */
  start?(ctx: Context, gitkeel: Gitkeel): StatusSource | void
}

const off = (en: string, zh: string) => ({ on: false, note: { en, zh } }) satisfies PartStatus

const lacking = (services: string) => off(`This profile lacks: ${services}.`, `当前配置缺少服务：${services}。`)

const standingDown = (tool: string) =>
  off(
    `Another plugin has the tool ${tool}. Remove that plugin and restart to use this part.`,
    `另一个插件已提供工具 ${tool}。移除该插件并重启后即可使用此功能。`,
  )

const failed = ({ message }: Error) => off(`It failed to start: ${message}`, `启动失败：${message}`)

const endedLate = (tool: string): Message => ({
  en: `${tool} ended after this program had. Its result:`,
  zh: `${tool} 在本程序结束之后才完成。其结果：`,
})

/** A review or a question can take longer than a `run_code` program may. It goes on, and its result becomes a note. */
function outlastingPrograms(gitkeel: Gitkeel, tool: ToolDefinition): ToolDefinition {
  return {
    ...tool,
    async execute(args, exec) {
      const signal = gitkeel.patientSignal(exec)
      if (signal === exec.signal) return tool.execute(args, exec)
      function report(text: string): void {
        if (exec.signal.aborted) gitkeel.note(exec.agent, `${endedLate(tool.name)[gitkeel.locale()]}\n${text}`)
      }
      try {
        const value = await tool.execute(args, { ...exec, signal })
        const blocks = tool.output.render(args, value as JsonValue)
        report(blocks.map((block) => (block.type === 'text' ? block.text : '')).join(''))
        return value
      } catch (error) {
        report((error as Error).message)
        throw error
      }
    },
  }
}

function run(ctx: Context, part: Part): StatusSource {
  const tools = part.tools?.(ctx, ctx.gitkeel) ?? []
  const taken = [...tools.map(({ name }) => name), ...(part.claims ?? [])].find((name) => ctx.tools.get(name))
  if (taken) {
    const status = standingDown(taken)
    ctx.logger.warn(status.note[ctx.gitkeel.locale()])
    return () => status
  }
  for (const tool of tools) ctx.tools.register(outlastingPrograms(ctx.gitkeel, tool))
  return part.start?.(ctx, ctx.gitkeel) ?? (() => ({ on: true }))
}

function supervise(ctx: Context, part: Part): void {
  const needs = ['gitkeel', 'tools', ...(part.needs ?? [])]
  let running: Fiber | undefined
  let status: StatusSource = () => ({ on: false })

  function start(child: Context): void {
    try {
      status = run(child, part)
    } catch (error) {
      status = () => failed(error as Error)
      throw error
    }
  }

  function followSwitch(): void {
    if (ctx.gitkeel.settings()[part.id].enabled) {
      running ??= ctx.inject(needs, start)
    } else {
      void running?.dispose()
      running = undefined
    }
  }

  const { statuses } = ctx.gitkeel
  statuses.set(part.id, (agent) => {
    const missing = needs.filter((name) => !ctx.get(name))
    return missing.length > 0 ? lacking(missing.join(', ')) : status(agent)
  })
  ctx.effect(() => () => statuses.delete(part.id))
  ctx.on('gitkeel/settings', followSwitch)
  followSwitch()
}

/** Call this from a row's `apply`, and export no `inject`: an unmet one would stop the whole host. */
export function mountPart(ctx: Context, part: Part): void {
  // A plugin that registers a tool after us under the same name would fail the boot, so every other row goes first.
  const othersLoaded = Promise.allSettled([ctx.get('loader')?.await()])
  ctx.effect(() => {
    let mounted = true
    void othersLoaded.then(() => {
      if (mounted) ctx.inject(['gitkeel'], (child) => supervise(child, part))
    })
    return () => (mounted = false)
  })
}
