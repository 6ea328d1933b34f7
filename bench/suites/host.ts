// What the plugin costs inside the real host: at boot, on each call, and in every request to the model.
import { startHost, type Host } from '../../test/support/host.ts'
import { createWorld, runHeadless } from '../../test/support/host-world.ts'
import { bash } from '../../test/support/model.ts'
import { duration, printTable, race, times, type Suite } from '../measure.ts'

const CALLS = 200

const commands = {
  'only reads': 'ls -la src | grep -v test',
  'a build': 'npm run build',
  'git, no rule applies': 'git status --short && git diff --stat',
  'heredoc commit': `git add -A && git commit -m "$(cat <<'EOF'\nfeat: add a thing\n\nAnd say why.\nEOF\n)"`,
  '100 KB heredoc': `cat > notes.md <<'EOF'\n${'A line of notes about git and other things.\n'.repeat(2300)}EOF`,
}

const compared = (without: number, withPlugin: number) => ({
  'without the plugin': duration(without),
  'with it': duration(withPlugin),
  added: duration(Math.max(withPlugin - without, 0)),
  ratio: times(withPlugin / without),
})

async function timeBoot(): Promise<void> {
  const options = { app: 'headless', scripts: { Go: [bash('git status')] } } as const
  const [bare, guarded] = [await createWorld({ ...options, plugin: false }), await createWorld(options)]
  try {
    const best = await race({ bare: () => runHeadless(bare, 'Go'), guarded: () => runHeadless(guarded, 'Go') }, 10)
    printTable('The dsh command: boot, one bash call, exit', [compared(best.bare, best.guarded)])
  } finally {
    bare.close()
    guarded.close()
  }
}

/** Calls a tool that does nothing, so that only the host's pipeline and the guard are timed. */
function idleCalls(host: Host, command: string): () => Promise<void> {
  return async () => {
    for (let call = 0; call < CALLS; call++) {
      const { error } = await host.call({ tool: 'idle', args: { command } })
      if (error) throw new Error(error.message)
    }
  }
}

async function timeCalls(bare: Host, guarded: Host): Promise<void> {
  const output = { schema: { type: 'null' }, render: () => [] } as const
  const idle = { name: 'idle', description: '', parameters: { type: 'object' }, output, execute: async () => null }
  const unregister = [bare, guarded].map(({ ctx }) => ctx.tools.register(idle))
  await guarded.configure({ tools: ['bash', 'idle'] })

  const rows = []
  for (const [call, command] of Object.entries(commands)) {
    const best = await race({ bare: idleCalls(bare, command), guarded: idleCalls(guarded, command) }, 5)
    rows.push({ call: `${call}, not run`, ...compared(best.bare / CALLS, best.guarded / CALLS) })
  }
  const status = bash('git status --short')
  const best = await race({ bare: () => bare.call(status), guarded: () => guarded.call(status) }, 30)
  rows.push({ call: '`git status`, run by bash', ...compared(best.bare, best.guarded) })
  printTable('One tool call', rows)
  for (const dispose of unregister) dispose()
}

/** The characters of the system prompt and the tool definitions, which every request repeats. */
async function repeatedCharacters(host: Host): Promise<number> {
  await (await host.openSession()).run()
  const { messages, tools } = host.model.requests.at(-1)!
  return messages[0]!.content.length + JSON.stringify(tools).length
}

async function countTokens(own: number, guarded: Host): Promise<void> {
  // The host's own meter estimates four characters a token.
  const row = (part: string, characters: number) => ({
    part,
    characters,
    'tokens (estimated)': Math.ceil(characters / 4),
    "share of the host's own": `${((100 * characters) / own).toFixed(1)}%`,
  })
  const rows = []
  let before = await repeatedCharacters(guarded)
  const total = row('all of the plugin', before - own)
  for (const [part, switchedOff] of Object.entries({
    'review tools': { review: { enabled: false } },
    'GitHub tools': { github: { enabled: false } },
    'worktree policy': { enforce: false },
  })) {
    await guarded.configure(switchedOff)
    const after = await repeatedCharacters(guarded)
    rows.push(row(part, before - after))
    before = after
  }
  printTable('Added to each request to the model, in English', [...rows, total])
}

export const run: Suite = async () => {
  await timeBoot()
  const environment = { ...process.env }
  const bare = await startHost({ plugin: false })
  // A host finds its model in `process.env`, which the next host changes.
  const own = await repeatedCharacters(bare)
  const guarded = await startHost()
  try {
    await timeCalls(bare, guarded)
    await countTokens(own, guarded)
  } finally {
    await bare.close()
    await guarded.close()
    process.env = environment
  }
}
