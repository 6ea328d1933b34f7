import { WorkersUnavailable, type Worker } from '../../../review/session.ts'
import { Failure } from '../../../text/failure.ts'
import type { Message } from '../../../text/message.ts'
import { agentWorkers } from './agent.ts'
import { claude } from './claude.ts'
import { codex } from './codex.ts'
import { endpointWorkers } from './endpoint.ts'

const AGENTS = { claude, codex }

export interface WorkerFlags {
  readonly with?: keyof typeof AGENTS
  readonly baseUrl?: string
  readonly model?: string
}

/** Whatever answers the review's tasks. */
export interface Workers {
  /** Tells one model from another. */
  readonly name: string
  readonly ask: Worker
  close(): void
}

export const NO_MODEL: Message = {
  en: 'Name a model: --with claude, --with codex, or --base-url URL --model NAME with its key in GITKEEL_API_KEY.',
  zh: '请指定模型：--with claude、--with codex，或 --base-url 网址 --model 名称（密钥放在 GITKEEL_API_KEY 中）。',
}

export const NO_WORKERS: Workers = {
  name: '',
  ask: () => Promise.reject(new WorkersUnavailable(NO_MODEL)),
  close() {},
}

/** There is no default endpoint, since the key and the code would go to a provider that the user did not name. */
export function chooseWorkers(flags: WorkerFlags): Workers | undefined {
  const { env } = process
  if (flags.with) return agentWorkers(flags.with, AGENTS[flags.with], flags.model)
  const [baseUrl, model] = [flags.baseUrl ?? env.GITKEEL_BASE_URL, flags.model ?? env.GITKEEL_MODEL]
  if (!baseUrl && !model) return undefined
  if (!baseUrl || !model) throw new Failure(NO_MODEL)
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new Failure({
      en: `"${baseUrl}" is no http or https URL, such as https://api.deepseek.com.`,
      zh: `“${baseUrl}”不是 http 或 https 网址。示例：https://api.deepseek.com。`,
    })
  }
  return endpointWorkers({ baseUrl, model, key: env.GITKEEL_API_KEY?.trim() || undefined })
}
