import { DRIVERS, type DrivenAgent } from '../../test/support/agents/drivers.ts'
import { setup } from '../../test/support/agents/install.ts'
import { createSandbox, type Sandbox } from '../../test/support/agents/sandbox.ts'
import { startSession, type Session } from '../../test/support/agents/session.ts'
import { duration, printTable, race, times, type Suite } from '../measure.ts'

const ROUNDS = 20

/** The second is not plainly read-only, so it costs a snapshot too. Agents stop a model that repeats one call. */
const COMMANDS = {
  'read-only': (turn: number) => `echo "turn"${turn}`,
  'with a snapshot': (turn: number) => `touch a.txt; echo "turn"${turn}`,
}

const PROJECT = `for n in $(seq 500); do echo $n > $n.txt; done; git add .; git commit -qm 'feat: start'; echo work > a.txt`

/** All that a user waits for, from the model's tool call to the agent's next request, with the hook and without. */
export const run: Suite = async () => {
  await setup()
  const rows = []
  for (const agent of Object.keys(DRIVERS) as DrivenAgent[]) {
    const sandboxes = await Promise.all([createSandbox(agent), createSandbox(agent)])
    try {
      rows.push(...(await measure(...sandboxes)))
    } finally {
      for (const sandbox of sandboxes) sandbox.remove()
    }
  }
  printTable('Hook: its whole cost inside an agent, in a repository of 500 files', rows)
}

async function measure(plain: Sandbox, hooked: Sandbox) {
  await Promise.all([plain.sh(PROJECT), hooked.sh(`${PROJECT}; gitkeel install ${hooked.agent}`)])
  const [bare, guarded] = await Promise.all([startSession(plain), startSession(hooked)])
  if (!(await guarded.shell('git push -f')).includes('[force-push]')) throw new Error(`${hooked.agent} is unguarded`)

  const rows = []
  let turns = 0
  for (const [name, commandAt] of Object.entries(COMMANDS)) {
    const turnOf = (session: Session) => async () => {
      const result = await session.shell(commandAt(++turns))
      // Qwen Code now and then loses the output of a command that ends at once, with no hook too.
      if (!result.includes(`turn${turns}`) && !result.includes('Exit Code: 0'))
        throw new Error(`${hooked.agent}, ${name}: ${result}`)
    }
    const best = await race({ bare: turnOf(bare), guarded: turnOf(guarded) }, ROUNDS)
    rows.push({
      Agent: `${hooked.agent} ${DRIVERS[hooked.agent].version}`,
      Command: name,
      'No hook': duration(best.bare),
      'With gitkeel': duration(best.guarded),
      Ratio: times(best.guarded / best.bare),
    })
  }
  return rows
}
