import { expect, test } from 'vitest'
import { newUser } from '../support/cli-user.ts'
import { readPage } from '../support/manual.ts'

const page = readPage('docs/cli.md')
const sessions = [...page.matchAll(/```console\n(.*?)\n```/gs)].map(([, text]) => {
  const lines = text.split('\n')
  const isCommand = (line) => line.startsWith('$ ')
  return {
    script: lines
      .filter(isCommand)
      .map((line) => line.slice(2))
      .join('\n'),
    output: lines.filter((line) => !isCommand(line)).join('\n'),
  }
})

// The page shows Linux's paths.
test.runIf(process.platform === 'linux').for(sessions)(
  'docs/cli.md shows the output of $script',
  async ({ script, output }) => {
    const { stdout, stderr } = await (await newUser()).run('bash', ['-c', script])
    expect(stdout + stderr).toBe(output)
  },
)
