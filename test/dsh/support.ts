import { onTestFinished } from 'vitest'
import { replyTo, taskOf } from '../review/reviewer.ts'
import { hostVersion } from '../support/dsh/versions.ts'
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

/** A call under the `ptc` preset, whose result is what `program` returns. */
export const runCode = (program: string) => ({
  tool: 'run_code',
  args: { code: program, description: 'Scripted code' },
})

/** The same call, made from inside a program. */
export const inProgram = ({ tool, args }) => runCode(`return await tools.${tool}(${JSON.stringify(args)})`)

/** The permission preset of a session. */
export const presetOf = ({ ctx, agent }) =>
  ctx.permissionPresets.current(hostVersion === '0.1' ? agent.session.events : agent.session)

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
