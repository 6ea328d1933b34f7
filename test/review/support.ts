import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { readSettings } from '../../src/config/read-settings.ts'
import * as review from '../../src/review/index.ts'
import { createRepository, temporaryDirectory } from '../support/repository.ts'
import { replyTo, taskOf } from './reviewer.ts'

export const numbers = (count, from = 1) =>
  Array.from({ length: count }, (_, index) => `line(${from + index})\n`).join('')

/** Twenty lines, with `middle` after the tenth. */
export const around = (middle) => `${numbers(10)}${middle}\n${numbers(10, 11)}`

export const NOTE = 'The caller checks this already.'

/** A repository, a ledger and scripted workers, with no host. Change `twists`, `settings` or `user` at any time. */
export function createBench(files = { 'app.js': numbers(20) }, settings = {}, parent = temporaryDirectory()) {
  const repo = createRepository(files ?? undefined, parent)
  const bench = {
    repo,
    profile: mkdtempSync(join(parent, 'profile-')),
    settings,
    twists: {},
    /** Every task that a worker was given. */
    tasks: [],
    questions: [],
    user: 'refuses',
    async session({ directory = repo.path, signal = new AbortController().signal, ...more } = {}) {
      const settings = { ...readSettings().settings.review, ...bench.settings }
      return {
        project: await review.openProject(directory, { stateDir: settings.stateDir, profile: bench.profile }),
        settings,
        locale: 'en',
        signal,
        progress() {},
        async confirm({ en }) {
          bench.questions.push(en)
          if (bench.user !== 'approves') throw new Error('The user rejected this.')
        },
        worker({ persona, prompt, tree, tools, onResponse }, stop) {
          const task = { ...taskOf(prompt), persona, tree, tools }
          bench.tasks.push(task)
          onResponse()
          const stopped = new Promise((_, reject) => {
            stop.throwIfAborted()
            stop.addEventListener('abort', () => reject(new Error('It was stopped.')))
          })
          return Promise.race([stopped, replyTo(task, bench.twists)])
        },
        ...more,
      }
    },
    diff: async (request = {}) => review.previewReview(await bench.session(), request),
    run: async (request = {}, options) => review.runReview(await bench.session(options), request),
    gate: async (request = {}, options) =>
      (await review.judgeGate((await bench.session(options)).project, request)).report,
    dismiss: async (run, { fingerprint }, disposition = 'wrong', note = NOTE) =>
      review.respond(await bench.session(), { ...run, fingerprint, disposition, note }),
    ledger: async () => (await bench.session()).project.ledger,
    record: async (seq) => join((await bench.ledger()).folder, 'log', `${String(seq).padStart(8, '0')}.json`),
  }
  return bench
}

/** A bench whose work tree has one defect in app.js, on line 11. */
export function benchWithDefect(line = 'divide(total, count) // BUG', settings = {}) {
  const bench = createBench(undefined, settings)
  bench.repo.write({ 'app.js': around(line) })
  return bench
}

export const never = () => new Promise(() => {})
