import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import type { Caller, MutationEvent } from '../../src/github/call.ts'
import { render } from '../../src/github/render.ts'
import { GitHubTools } from '../../src/github/tools.ts'
import { FakeGitHub } from '../support/github/fake.ts'
import { createRepository } from '../support/repository.ts'

/** A checkout whose origin is the fake, the real gh, and a user who approves. */
export async function useGitHub(ghPath: string) {
  const fake = await FakeGitHub.start()
  onTestFinished(() => fake.close())
  const repo = createRepository({ 'a.txt': 'a\n' })
  fake.connect(repo.path)

  const home = join(repo.path, '..')
  const env = { PATH: process.env.PATH, HOME: home, ...fake.env }
  const questions: string[] = []
  const events: MutationEvent[] = []
  const caller: Caller = {
    workspace: repo.path,
    directory: repo.path,
    locale: 'en',
    signal: new AbortController().signal,
    gh: { path: ghPath, env },
    guard: {},
    recordDirectory: join(home, 'records'),
    isReadOnly: () => false,
    async confirm(question) {
      questions.push(question)
      return { approved: true }
    },
    announce: (event) => events.push(event),
  }
  const tools = new GitHubTools()
  const call = (tool, args = {}, overrides: Partial<Caller> = {}) => tools.call(tool, args, { ...caller, ...overrides })
  return {
    fake,
    repo,
    home,
    env,
    caller,
    questions,
    events,
    call,
    /** What the model would read: the result, or the error. */
    text: (tool, args = {}, overrides: Partial<Caller> = {}): Promise<string> =>
      call(tool, args, overrides).then(
        (result) => render(tool, result),
        (error) => error.message,
      ),
    /** Checks out a new branch with one commit, and pushes it. */
    pushBranch(name = 'feature') {
      repo.git('switch', '--create', name)
      const commit = repo.commit('feat: add a thing')
      repo.git('push', '--set-upstream', 'origin', name)
      return commit
    },
  }
}

/** A user who approves, once something else has happened while the question stood. */
export const approvingAfter = (meanwhile: () => unknown): Partial<Caller> => ({
  async confirm() {
    await meanwhile()
    return { approved: true }
  },
})

/** Makes the fake act on each mutation and then cut the connection. */
export function dropMutationReplies(fake: FakeGitHub): void {
  fake.intercept = async (request, answer) => {
    const reply = await answer()
    return request.isMutation ? 'drop' : reply
  }
}

export const never = () => new Promise<never>(() => {})
