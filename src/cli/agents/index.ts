import type { Agent } from './agent.ts'
import { claude } from './claude.ts'
import { codex } from './codex.ts'
import { copilot } from './copilot.ts'
import { cursor } from './cursor.ts'
import { gemini } from './gemini.ts'
import { opencode } from './opencode.ts'
import { pi } from './pi.ts'
import { qwen } from './qwen.ts'

/** By the name of the program. Every list of agents derives from this one. */
export const AGENTS = { claude, codex, gemini, copilot, qwen, opencode, pi, cursor } satisfies Record<string, Agent>

export type AgentName = keyof typeof AGENTS

export const AGENT_NAMES = Object.keys(AGENTS) as AgentName[]

export const isAgentName = (name: string): name is AgentName => Object.hasOwn(AGENTS, name)

/** The tool through which an agent runs ordinary commands. */
export const shellToolOf = ({ tools }: Agent): string => Object.keys(tools)[0]!
