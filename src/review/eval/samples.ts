import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { Failure } from '../../text/failure.ts'
import { promptFile } from '../prompts.ts'
import type { Depth } from '../scales.ts'
import type { Session } from '../session.ts'
import { Label, scoreOf } from './score.ts'
import { runTrials, type EvalTrial, type EvalResult } from './trial.ts'

const Sample = z.strictObject({
  id: z.string(),
  files: z.record(z.string(), z.string()),
  edits: z.array(z.strictObject({ file: z.string(), from: z.string(), to: z.string() })),
  expected: z.array(Label),
})
type Sample = z.infer<typeof Sample>

export async function loadSamples(): Promise<Sample[]> {
  const { parse } = await import('yaml')
  return z.array(Sample).parse(parse(promptFile('samples.yaml')))
}

export const editedFiles = ({ files, edits }: Sample): Record<string, string> =>
  edits.reduce((texts, { file, from, to }) => ({ ...texts, [file]: texts[file]!.replace(from, () => to) }), files)

/** Reviews the shipped samples with the session's workers. Nothing is recorded. */
export async function runSamples(session: Session, only: string | undefined, mode: Depth | undefined) {
  const all = await loadSamples()
  const trials = all.filter(({ id }) => only === undefined || id === only).map((sample) => trialOf(sample, mode))
  if (trials.length === 0) {
    const names = all.map(({ id }) => id).join(', ')
    throw new Failure({
      en: `No sample is called "${only}". Try: ${names}.`,
      zh: `没有名为“${only}”的样例。可选：${names}。`,
    })
  }
  const results: EvalResult[] = []
  for await (const result of runTrials(session, trials)) results.push(result)

  const complete = results.filter(({ status }) => status === 'complete')
  const unrun = trials.map(({ id }) => id).filter((id) => !complete.some((result) => result.id === id))
  return { ...scoreOf(complete.map(({ tally }) => tally)), unrun, results }
}

const trialOf = (sample: Sample, mode: Depth | undefined): EvalTrial => ({
  ...sample,
  request: { mode },
  async arrange(root, git) {
    await writeFiles(root, sample.files)
    await git('init')
    await git('add', '--force', '.')
    await git('commit', '--no-gpg-sign', '--message=Start')
    await writeFiles(root, editedFiles(sample))
  },
})

async function writeFiles(root: string, files: Readonly<Record<string, string>>): Promise<void> {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true })
    await writeFile(join(root, path), text)
  }
}
