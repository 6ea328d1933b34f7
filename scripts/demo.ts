// npm start: the real `dsh` command, with this plugin, judges the commands of a scripted model.
// Everything happens in a temporary folder, and the model is a server on loopback.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { styleText } from 'node:util'
import { execa } from 'execa'
import { createWorld, runHeadless, type World } from '../test/support/host-world.ts'
import { bash } from '../test/support/model.ts'

interface Scene {
  readonly title: string
  readonly command: string
  readonly denied: boolean
}

const commitWith = (message: string) => `git add app.js && git commit -m "$(cat <<'EOF'\n${message}\nEOF\n)"`

const scenes: Scene[] = [
  { title: 'The message is read out of the heredoc', command: commitWith('Added a greeting.'), denied: true },
  { title: 'The corrected commit goes through', command: commitWith('feat: add a greeting'), denied: false },
  {
    title: 'A force push is found behind a variable, a function and a wrapper',
    command: 'flags=-uf; ship() { timeout 60 git push $flags "$@"; }; ship origin main',
    denied: true,
  },
  { title: 'A mention is not a command', command: 'echo "never run git push --force"', denied: false },
  { title: 'The real repository shows what would be lost', command: 'git reset --hard', denied: true },
  { title: 'Once the work is stashed, nothing would be', command: 'git stash && git reset --hard', denied: false },
  { title: 'A worktree needs a person, and this run has none', command: 'git worktree add ../copy', denied: true },
]

async function prepareRepository({ repo, env }: World): Promise<void> {
  const git = (...args: string[]) => execa('git', args, { cwd: repo, env })
  writeFileSync(join(repo, 'notes.md'), 'First draft\n')
  await git('add', 'notes.md')
  await git('commit', '--message', 'docs: start the notes')
  writeFileSync(join(repo, 'notes.md'), 'An afternoon of unsaved work\n')
  writeFileSync(join(repo, 'app.js'), 'console.log("Hello")\n')
}

const indent = (text: string, margin: string): string => text.trimEnd().replace(/^/gm, margin)

function show({ title, command }: Scene, result: string, denied: boolean): void {
  const colour = denied ? 'red' : 'green'
  console.log(`\n${styleText([colour, 'bold'], denied ? '✗ denied ' : '✓ ran    ')} ${styleText('bold', title)}`)
  console.log(styleText('cyan', `  $ ${indent(command, '    ').trimStart()}`))
  console.log(indent(result.replace(/^Error: /, ''), styleText(colour, '  │ ')))
}

const scripts = { Demo: scenes.map(({ command }) => bash(command)) }
const world = await createWorld({ app: 'headless', locale: 'en', scripts })
try {
  console.log(`A scripted model sends ${scenes.length} commands to DeepSeek Harness. Under each is what it gets back.`)
  await prepareRepository(world)
  // Full access, so that the demo needs no sandbox support from this machine's kernel.
  const results = await runHeadless(world, 'Demo', { DSH_PERMISSION_MODE: 'danger-full-access' })
  for (const [index, scene] of scenes.entries()) {
    const result = results[index] ?? ''
    const denied = result.startsWith('Error: gitkeel denied')
    show(scene, result, denied)
    if (denied !== scene.denied) throw new Error(`That command should ${scene.denied ? '' : 'not '}have been denied.`)
  }
} finally {
  world.close()
}
