// Puts the guard in the host's path. The host runs `tools/pre-execute`, where a plugin may ask, and then
// `tools.guard`, which cannot wait but which no other plugin can overrule.
import type { Context } from '@deepseek-ai/cordis'
import type { PostToolDecision, PreToolDecision, ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import { normalizePath } from '../analysis/path.ts'
import { explainDenial, explainQuestion } from '../guard/explain.ts'
import type { Verdict } from '../guard/verdict.ts'
import { recordFindings } from '../log/write.ts'
import { inspect } from '../inspect.ts'
import type { Message } from '../text/message.ts'
import { foreseeDenial } from './adapter/guards.ts'
import { locate, watchedCall, type WatchedCall } from './watched-call.ts'

interface Ruling {
  readonly verdict: Verdict
  /** What the final guard answers. For a verdict of `ask`, only the user's consent clears it. */
  denial: string | undefined
}

const skipped: Message = {
  en: 'This needs approval, and another plugin skipped the question.',
  zh: '此操作需要批准，但另一个插件跳过了询问。',
}

function rule(ctx: Context, exec: ToolExecution, call: WatchedCall): Ruling {
  const config = ctx.gitkeel.settings()
  const { command, workdir = '.', ...dialect } = call
  const cwd = normalizePath(workdir, ctx.gitkeel.directory(exec.agent))
  const locale = ctx.gitkeel.locale()
  const verdict = inspect(command, { ...dialect, cwd, config, locale })
  if (verdict.internalError) ctx.logger.error(`The guard failed on a command: ${verdict.internalError}`)
  if (verdict.decision === 'allow') return { verdict, denial: undefined }

  const logFailure = recordFindings({ source: 'dsh', cwd, findings: verdict.findings })
  if (logFailure) ctx.logger.warn(`The log could not be written: ${logFailure.message}`)
  return { verdict, denial: explainDenial(verdict, locale, verdict.decision === 'ask' ? skipped[locale] : undefined) }
}

function deniedByOthers(ctx: Context, exec: ToolExecution, ruling: Ruling): string | undefined {
  const { denial } = ruling
  ruling.denial = undefined
  try {
    return foreseeDenial(ctx, exec)
  } finally {
    ruling.denial = denial
  }
}

/** Another plugin's question about the same call joins ours, so that the user answers once. */
async function seekConsent(ctx: Context, exec: ToolExecution, ruling: Ruling, others: PreToolDecision) {
  const locale = ctx.gitkeel.locale()
  const questions = [explainQuestion(ruling.verdict, locale)]
  if (others.kind === 'ask' && others.reason) questions.push(others.reason)
  const consent = await ctx.gitkeel.ask(exec, questions.join('\n'))
  ruling.denial = consent.approved ? undefined : explainDenial(ruling.verdict, locale, consent.reason)
}

/** The notes lead the text, because the host reads a command's exit code off the end of its one block. */
function withNotes(notes: readonly string[], result: ToolExecutionResult, others: PostToolDecision): PostToolDecision {
  if (others.kind !== 'accept' || others.value !== undefined) return others
  const [first, ...rest] = others.content ?? result.content
  if (first?.type !== 'text') return others
  const text = [...notes.map((note) => `gitkeel: ${note}`), first.text].join('\n')
  return { ...others, content: [{ ...first, text }, ...rest] }
}

export function installGuard(ctx: Context): void {
  const rulings = new WeakMap<ToolExecution, Ruling>()
  const callOf = (exec: ToolExecution) => watchedCall(exec, ctx.gitkeel.settings())

  function rulingOn(exec: ToolExecution, call: WatchedCall | undefined): Ruling | undefined {
    if (call && !rulings.has(exec)) rulings.set(exec, rule(ctx, exec, call))
    return rulings.get(exec)
  }

  async function beforeExecution(exec: ToolExecution, next: () => Promise<PreToolDecision>): Promise<PreToolDecision> {
    const others = await next()
    if (others.kind === 'deny') return others
    const call = callOf(exec)
    const ruling = rulingOn(exec, call && (await locate(ctx, exec, call)))
    if (!ruling || ruling.verdict.decision === 'allow') return others

    if (ruling.verdict.decision === 'ask') {
      const reason = deniedByOthers(ctx, exec, ruling)
      if (reason !== undefined) return { kind: 'deny', reason }
      await seekConsent(ctx, exec, ruling, others)
    }
    return ruling.denial === undefined ? { kind: 'allow' } : { kind: 'deny', reason: ruling.denial }
  }

  ctx.on('tools/pre-execute', beforeExecution, { prepend: true })
  ctx.tools.guard((exec) => rulingOn(exec, callOf(exec))?.denial)
  ctx.on('tools/post-execute', async (exec, result, next) => {
    // A denial carries its warnings already.
    const ruling = rulings.get(exec)
    const warnings = ruling?.denial === undefined ? ruling?.verdict.warnings : undefined
    return warnings ? withNotes(warnings, result, await next()) : next()
  })
}
