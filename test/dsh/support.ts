import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { replyTo, taskOf } from '../review/reviewer.ts'
import { dshPackage } from '../support/host-world.ts'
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

const roots = [{ path: join(dshPackage, 'config/agent-presets'), trust: 'system' }]

/** Patches that let a session take one of the web app's agent presets, such as `minimal` or `code`. */
export const withAgentPresets = [
  {
    insert: [
      { id: 'agent-presets', name: '@deepseek-ai/dsh-agent-presets', config: { default: 'minimal', roots } },
      { id: 'code-runtime', name: '@deepseek-ai/dsh-code-runtime-worker-thread' },
    ],
  },
]

/** A call under the `code` preset, whose result is what `program` returns. */
export const runCode = (program: string) => ({
  tool: 'run_code',
  args: { code: program, description: 'Scripted code' },
})

/** Unloads the plugin's main row, and with it all the parts, or loads it again. */
export async function switchRow({ ctx }, disabled: boolean) {
  const row = [...ctx.loader.entries()].find(({ options }) => options.id === 'gitkeel')
  await row.update({ disabled })
  await ctx.loader.await()
  await new Promise(setImmediate)
}

/** Model scripts in which review's workers report each line marked `// BUG`. */
export const reviewers = {
  '# Review task': async ({ prompt }) => ({ tool: 'structured_output', args: await replyTo(taskOf(prompt)) }),
}
