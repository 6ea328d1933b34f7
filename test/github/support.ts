import { join } from 'node:path'
import { execa } from 'execa'
import { onTestFinished } from 'vitest'
import type { Caller, MutationEvent } from '../../src/github/call.ts'
import { render } from '../../src/github/render.ts'
import { gitHubTools } from '../../src/github/tools.ts'
import { messageOf } from '../../src/text/failure.ts'
import { callTool } from '../../src/tools/tool.ts'
import { FakeGitHub } from '../support/github/fake.ts'
import { createRepository } from '../support/repository.ts'

const toolNamed = (name: string) => gitHubTools.find((tool) => tool.name === name)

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
    openFindings: async () => [],
    announce: (event) => events.push(event),
  }
  const call = (tool, args = {}, overrides: Partial<Caller> = {}) =>
    callTool(toolNamed(tool), args, { ...caller, ...overrides }, overrides.locale ?? 'en')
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
        (error) => messageOf(error)[overrides.locale ?? 'en'],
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

/** Makes the call in a process of its own, as a second host would, and prints its result. */
export function callElsewhere(caller: Caller, tool: string, args: object, ...nodeFlags: string[]) {
  const script = `
    import { callTool } from ${JSON.stringify(new URL('../../src/tools/tool.ts', import.meta.url))}
    import { gitHubTools } from ${JSON.stringify(new URL('../../src/github/tools.ts', import.meta.url))}
    const [caller, tool, args] = JSON.parse(process.argv[1])
    const user = { isReadOnly: () => false, confirm: async () => ({ approved: true }), announce() {}, openFindings: () => [] }
    const result = await callTool(gitHubTools.find(({ name }) => name === tool), args, { ...caller, ...user, signal: new AbortController().signal }, 'en')
    console.log(JSON.stringify(result))`
  const flags = [...nodeFlags, '--experimental-transform-types', '--input-type=module']
  return execa(process.execPath, [...flags, '--eval', script, JSON.stringify([caller, tool, args])])
}
