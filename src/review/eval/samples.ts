import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { runGit } from '../../repo/git.ts'
import { runReview } from '../pipeline/run.ts'
import { openProject } from '../project.ts'
import { promptFile } from '../prompts.ts'
import type { Depth } from '../scales.ts'
import type { Session } from '../session.ts'
import { Label, scoreOf, tallyOf } from './score.ts'

const Sample = z.strictObject({
  id: z.string(),
  files: z.record(z.string(), z.string()),
  edits: z.array(z.strictObject({ file: z.string(), from: z.string(), to: z.string() })),
  expected: z.array(Label),
})
type Sample = z.infer<typeof Sample>

const AUTHOR = { GIT_AUTHOR_NAME: 'Author', GIT_AUTHOR_EMAIL: 'author@example.com' }
const COMMITTER = { GIT_COMMITTER_NAME: 'Author', GIT_COMMITTER_EMAIL: 'author@example.com' }

export async function loadSamples(): Promise<Sample[]> {
  const { parse } = await import('yaml')
  return z.array(Sample).parse(parse(promptFile('samples.yaml')))
}

export const editedFiles = ({ files, edits }: Sample): Record<string, string> =>
  edits.reduce((texts, { file, from, to }) => ({ ...texts, [file]: texts[file]!.replace(from, () => to) }), files)

/** Reviews the shipped samples with the session's workers, each in a throwaway repository with a ledger of its own. */
export async function runSamples(session: Session, only: string | undefined, mode: Depth | undefined) {
  if (!session.worker) throw new Error('The samples need subagents, and this host has none with a fresh context.')
  const all = await loadSamples()
  const samples = all.filter(({ id }) => only === undefined || id === only)
  if (samples.length === 0)
    throw new Error(`No sample is called "${only}". Try: ${all.map(({ id }) => id).join(', ')}.`)

  const results = []
  for (const [index, sample] of samples.entries()) {
    if (session.signal.aborted) break
    session.progress(`sample ${index + 1}/${samples.length}`)
    const { status, calls, errors, postable } = await reviewSample(session, sample, mode)
    const findings = postable.map(({ file, line, kind, message }) => `${file}:${line} [${kind}] ${message}`)
    results.push({ id: sample.id, status, calls, errors, tally: tallyOf(sample.expected, postable), findings })
  }
  const complete = results.filter(({ status }) => status === 'complete')
  const unrun = samples.map(({ id }) => id).filter((id) => !complete.some((result) => result.id === id))
  return { ...scoreOf(complete.map(({ tally }) => tally)), unrun, results }
}

async function reviewSample(session: Session, sample: Sample, mode: Depth | undefined) {
  // Nothing in the folder's name or its files tells a worker which sample this is.
  const folder = await mkdtemp(join(tmpdir(), 'gitkeel-change-'))
  const cwd = join(folder, 'project')
  try {
    await writeFiles(cwd, sample.files)
    for (const args of [['init'], ['add', '--force', '.'], ['commit', '--no-gpg-sign', '--message=Start']]) {
      const { status, stderr } = await runGit(args, { cwd, env: { ...AUTHOR, ...COMMITTER } })
      if (status !== 0) throw new Error(`git ${args[0]} failed in ${cwd}: ${stderr.trim()}`)
    }
    await writeFiles(cwd, editedFiles(sample))
    const project = await openProject(cwd, { stateDir: '@profile', profile: folder })
    return await runReview({ ...session, project }, { mode })
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

async function writeFiles(root: string, files: Readonly<Record<string, string>>): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true })
    await writeFile(join(root, path), text)
  }
}
