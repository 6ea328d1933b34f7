// Workers as runs of the user's own coding agent, in a copy of the reviewed tree.
import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { findExecutable } from '../../../repo/executable.ts'
import { pathInside } from '../../../repo/system.ts'
import type { WorkerAssignment } from '../../../review/session.ts'
import type { ReviewedTree } from '../../../review/workers/tree.ts'
import { Failure } from '../../../text/failure.ts'
import { getOrInsert } from '../../../text/get-or-insert.ts'
import type { Workers } from './index.ts'

const MAX_OUTPUT_BYTES = 64 * 2 ** 20
const MAX_ERROR_LENGTH = 1000

/** An agent would take these for its own settings, hooks and instructions, and the change may have written them. */
const AGENT_FILE = /(^|\/)(\.(git|claude|codex|agents)(\/|$)|(\.mcp\.json|(AGENTS|CLAUDE)(\.\w+)?\.md)$)/i

export interface InstalledAgent {
  readonly executable: string
  /** For files that the agent's tools must not read. It is removed with the copy. */
  readonly scratch: string
  /** The flags that choose the model, if the user named one. */
  readonly modelFlags: readonly string[]
  /** Runs it in the copy. After a failure it still resolves to output that is JSON, which names the cause. */
  run(args: readonly string[], input?: string): Promise<string>
}

/** Resolves to the agent's last words. */
export type AskAgent = (agent: InstalledAgent, assignment: WorkerAssignment) => Promise<string>

export function agentWorkers(program: string, ask: AskAgent, model: string | undefined): Workers {
  const executable = findExecutable(program, process.env)
  if (!executable) throw new Failure({ en: `${program} is not on PATH.`, zh: `PATH 中没有 ${program}。` })
  const copies = new Map<ReviewedTree, Promise<string>>()
  const folders: string[] = []

  async function copyOf(tree: ReviewedTree): Promise<string> {
    folders.push(realpathSync(mkdtempSync(join(tmpdir(), 'gitkeel-review-'))))
    const root = join(folders.at(-1)!, 'code')
    mkdirSync(root)
    for await (const [path, text] of tree.entries()) {
      const file = join(root, path)
      // A commit that was made by hand can hold a path with `..` in it.
      if (AGENT_FILE.test(path) || !pathInside(root, file)) continue
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, text)
    }
    return root
  }

  return {
    name: [program, model].filter(Boolean).join(' '),
    async ask(assignment, signal) {
      const cwd = await getOrInsert(copies, assignment.tree, () => copyOf(assignment.tree))
      const run = runnerOf(executable, cwd, signal)
      const modelFlags = model ? [`--model=${model}`] : []
      return ask({ executable, scratch: dirname(cwd), modelFlags, run }, assignment)
    },
    close: () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })),
  }
}

function runnerOf(executable: string, cwd: string, signal: AbortSignal): InstalledAgent['run'] {
  const options = { cwd, signal, env: { ...process.env, PWD: cwd }, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true }
  return (args, input) =>
    new Promise((resolve, reject) => {
      const child = execFile(executable, args, options, (error, stdout, stderr) => {
        if (!error || /^[[{]/.test(stdout)) return resolve(stdout)
        const words = (stderr + stdout).trim().slice(-MAX_ERROR_LENGTH) || String(error.signal ?? error.code)
        reject(new Failure({ en: `${executable} failed: ${words}`, zh: `${executable} 运行失败：${words}` }))
      })
      // The exit status already reports an agent that stopped reading.
      child.stdin!.on('error', () => {}).end(input)
    })
}
