import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { runGit } from '../../repo/git.ts'
import { Failure } from '../../text/failure.ts'
import { runReview } from '../pipeline/run.ts'
import { openProject } from '../project.ts'
import type { Request, Session } from '../session.ts'
import { tallyOf, type EvalCase } from './score.ts'

const IDENTITY = {
  GIT_AUTHOR_NAME: 'Author',
  GIT_AUTHOR_EMAIL: 'author@example.com',
  GIT_COMMITTER_NAME: 'Author',
  GIT_COMMITTER_EMAIL: 'author@example.com',
}

export interface EvalTrial extends Pick<EvalCase, 'id' | 'expected'> {
  readonly request: Request
  /** Makes a repository with the change in an empty folder. */
  arrange(root: string, git: (...args: string[]) => Promise<void>): Promise<void>
}

export type EvalResult = Awaited<ReturnType<typeof runTrial>>

/** Yields a result for each trial in turn, until the session is interrupted. */
export async function* runTrials(session: Session, trials: readonly EvalTrial[]): AsyncGenerator<EvalResult> {
  if (!session.worker) {
    throw new Failure({
      en: 'This needs subagents, and the host has none with a fresh context.',
      zh: '此操作需要子智能体，而宿主无法以全新上下文启动它们。',
    })
  }
  for (const [index, trial] of trials.entries()) {
    if (session.signal.aborted) return
    session.progress(`case ${index + 1}/${trials.length}`)
    yield runTrial(session, trial)
  }
}

/** With a repository and a ledger of its own, no cached answer, dismissal or earlier finding can colour the result. */
async function runTrial(session: Session, { id, expected, request, arrange }: EvalTrial) {
  // Nothing in the folder's name tells a worker which case this is.
  const folder = await mkdtemp(join(tmpdir(), 'gitkeel-change-'))
  const root = join(folder, 'project')
  try {
    await mkdir(root)
    await arrange(root, async (...args) => {
      const { status, stderr } = await runGit(args, { cwd: root, env: IDENTITY })
      if (status !== 0) {
        throw new Failure({
          en: `git ${args[0]} failed for the case "${id}": ${stderr.trim()}`,
          zh: `用例“${id}”的 git ${args[0]} 失败：${stderr.trim()}`,
        })
      }
    })
    const project = await openProject(root, { stateDir: '@profile', profile: folder })
    const settings = { ...session.settings, maxFindings: Infinity }
    const { runId, status, calls, errors, postable } = await runReview({ ...session, project, settings }, request)
    const findings = postable.map(({ file, line, kind, message }) => `${file}:${line} [${kind}] ${message}`)
    return { id, runId, status, calls, errors, tally: tallyOf(expected, postable), findings }
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
