// A call that nobody could be asked about leaves CODE.request. The user's `gitkeel allow` turns that into CODE.grant,
// and the call's next attempt spends the grant by renaming it, which only one process can do.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Verdict } from '../../guard/verdict.ts'
import { digest, fullDigest } from '../../repo/digest.ts'
import { namesIn, statOf } from '../../repo/files.ts'
import { ownFolders } from '../../repo/own-folders.ts'
import { replaceFile } from '../../repo/replace-file.ts'
import { maskCommand } from '../../secrets/scan.ts'
import { attempt } from '../../text/failure.ts'
import type { AgentCall } from '../hook/call.ts'

export const GRANT_MINUTES = 10
const GRANT_MS = GRANT_MINUTES * 60_000
const REQUEST_MS = 24 * 60 * 60_000
const CODE_LENGTH = 6
const VERSION = 1

/** A call that waits for approval, or has it. */
export interface Approval {
  readonly version: typeof VERSION
  /** The digest of the exact command, folder and shell. It starts with the code. */
  readonly call: string
  readonly agent: string
  /** For the user to read, with its credentials masked. */
  readonly command: string
  readonly cwd: string
  /** What is at stake. */
  readonly verdict: Verdict
}

const folder = (): string => join(ownFolders().data, 'allow')
const pathOf = (call: string, kind: string): string => join(folder(), `${call.slice(0, CODE_LENGTH)}.${kind}`)
const digestOf = ({ command, cwd, shell }: AgentCall): string => fullDigest([command, cwd, shell])
const isFresh = (path: string, lifetime: number): boolean => Date.now() - (statOf(path)?.mtimeMs ?? 0) < lifetime

/** Returns the code for `gitkeel allow`. */
export function requestApproval(call: AgentCall, verdict: Verdict): string {
  const { agent, command, cwd } = call
  const findings = verdict.findings.map((finding) => ({
    ...finding,
    fix: undefined,
    excerpt: maskCommand(finding.excerpt),
  }))
  const shown = { agent, command: maskCommand(command), cwd, verdict: { decision: verdict.decision, findings } }
  const request: Approval = { version: VERSION, call: digestOf(call), ...shown }

  mkdirSync(folder(), { recursive: true, mode: 0o700 })
  for (const path of namesIn(folder()).map((name) => join(folder(), name))) {
    if (!isFresh(path, REQUEST_MS)) rmSync(path, { force: true })
  }
  write(request, 'request')
  return request.call.slice(0, CODE_LENGTH)
}

export function findRequest(code: string): Approval | undefined {
  const isCode = code.length === CODE_LENGTH && /^[\da-f]+$/.test(code)
  return isCode ? read(pathOf(code, 'request'), REQUEST_MS) : undefined
}

/** Writes the request as the user saw it, since the agent may have replaced its file in the meantime. */
export function grant(request: Approval): void {
  write(request, 'grant')
  rmSync(pathOf(request.call, 'request'), { force: true })
}

/** Uses up the grant for this very call, and returns the verdict that the user approved. */
export function spendGrant(call: AgentCall): Verdict | undefined {
  const key = digestOf(call)
  const path = pathOf(key, 'grant')
  // A user's hook and a project's may both judge one attempt, and must agree.
  const spent = pathOf(key, `spent-${digest([call.session, call.id ?? Math.random()])}`)
  try {
    if (!existsSync(spent) && read(path, GRANT_MS)?.call === key) renameSync(path, spent)
  } catch {
    // Another hook was first.
  }
  const approval = read(spent, GRANT_MS)
  return approval?.call === key ? approval.verdict : undefined
}

const write = (approval: Approval, kind: string): void =>
  replaceFile(pathOf(approval.call, kind), `${JSON.stringify(approval)}\n`, 0o600)

function read(path: string, lifetime: number): Approval | undefined {
  const approval = isFresh(path, lifetime)
    ? attempt(() => JSON.parse(readFileSync(path, 'utf8')) as Approval)
    : undefined
  return approval?.version === VERSION ? approval : undefined
}
