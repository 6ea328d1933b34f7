import { onTestFinished } from 'vitest'
import { startHost, type HostOptions } from '../support/host.ts'

/** A host for one test. */
export async function useHost(options?: HostOptions) {
  const host = await startHost(options)
  onTestFinished(host.close)
  return host
}

/** A patch that mounts a plugin from the fixtures folder. */
export const fixtureRow = (id: string, config: object = {}) => ({
  insert: [{ id, name: new URL(`fixtures/${id}.ts`, import.meta.url).href, config }],
})
