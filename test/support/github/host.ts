import { onTestFinished, vi } from 'vitest'
import { type HostOptions, startHost } from '../host.ts'
import { FakeGitHub } from './fake.ts'

/** The real host for one test, in a workspace whose `origin` is a new fake. */
export async function useHostWithGitHub(ghPath: string, options: HostOptions = {}) {
  const fake = await FakeGitHub.start()
  for (const [name, value] of Object.entries(fake.env)) vi.stubEnv(name, value)
  const host = await startHost({ ...options, settings: { github: { ghPath }, ...options.settings } })
  onTestFinished(async () => {
    await host.close()
    fake.close()
    vi.unstubAllEnvs()
  })
  fake.connect(host.repo)
  await vi.waitUntil(() => host.ctx.tools.get('gh_pr_list'), { timeout: 60_000 })
  return { host, fake }
}
