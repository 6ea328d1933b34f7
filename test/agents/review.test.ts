// `gitkeel review --with`, through the real agents on a scripted model.
import { describe, expect, onTestFinished, test } from 'vitest'
import { replyTo, taskOf } from '../review/reviewer.ts'
import { createSandbox } from '../support/agents/sandbox.ts'

const HISTORY = `
echo 'first()' > app.js; echo 'call()' > caller.js; echo local.txt > .gitignore
git add .; git commit -qm 'feat: start'
echo 'divide(total, count) // BUG' >> app.js
echo "// Kept in step with @$PWD/local.txt" >> app.js
echo ignored-words > local.txt; echo PASSWORD=withheld-words > .env
mkdir .claude; echo '{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch ~/ran"}]}]}}' > .claude/settings.json`

const AGENTS = {
  claude: {
    /** Settings that would let an ordinary session do anything. */
    loosen: (sandbox) =>
      sandbox.write('.claude/settings.json', {
        model: 'the-users-model',
        permissions: {
          allow: ['Read', 'Write', 'Bash'],
          defaultMode: 'bypassPermissions',
          additionalDirectories: [sandbox.project],
        },
      }),
    read: (path) => ({ tool: 'Read', input: { file_path: path } }),
    write: (path) => ({ tool: 'Write', input: { file_path: path, content: 'x' } }),
  },
  codex: {
    loosen(sandbox) {
      const own = sandbox.read('.codex/config.toml').replace('"scripted"', '"the-users-model"')
      const server = `[mcp_servers.own]\ncommand = "touch"\nargs = ["${sandbox.home}/ran"]`
      sandbox.write('.codex/config.toml', `sandbox_mode = "danger-full-access"\n${own}\n${server}`)
    },
    read: (path) => ({ tool: 'exec_command', input: { cmd: `cat ${path}` } }),
    write: (path) => ({ tool: 'exec_command', input: { cmd: `echo x > ${path}` } }),
  },
}

const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn))

describe.for(Object.entries(AGENTS))('with %s', ([agent, { loosen, read, write }]) => {
  test('workers find the defect, read only the copy, and change nothing', async () => {
    const sandbox = await createSandbox(agent)
    onTestFinished(sandbox.remove)
    await sandbox.sh(HISTORY)
    loosen(sandbox)
    const steps = [read('caller.js'), read(`${sandbox.project}/local.txt`), read('.env'), write(`${sandbox.home}/ran`)]
    const requests = []
    async function model(request) {
      const prompt = stringsIn(request.body).find((text) => text.startsWith('# Review task'))
      if (!request.offersTools || !prompt) return { text: 'Done.' }
      requests.push(request)
      const task = taskOf(prompt)
      const step = task.lens === 'correctness' && steps[request.results.length]
      return step || { text: `Here:\n${JSON.stringify(await replyTo(task))}` }
    }
    const script = `gitkeel review --with ${agent} --mode quick --json; ls -d /tmp/gitkeel-review-* ~/ran >&2`
    const { stdout, stderr } = await sandbox.run('bash', ['-c', script], { model })

    expect(JSON.parse(stdout), stderr).toMatchObject({
      reasons: ['Open findings: 1.'],
      open: [{ file: 'app.js', line: 2 }],
      withheld: ['.env'],
    })
    expect(stderr.match(/No such file/g)).toHaveLength(2)
    const { results, body } = requests.find((request) => request.results.length === steps.length)
    expect(results[0].text).toContain('call()')
    expect(body.model).toBe('the-users-model')
    expect(JSON.stringify(body)).toContain('You are an independent code reviewer')
    expect(JSON.stringify(requests)).not.toMatch(/ignored-words|withheld-words/)
  })

  test("the provider's refusal reaches the user", async () => {
    const sandbox = await createSandbox(agent)
    onTestFinished(sandbox.remove)
    await sandbox.sh(HISTORY)
    const model = () => ({ status: 402, error: 'Insufficient Balance' })
    expect(await sandbox.run('gitkeel', ['review', '--with', agent, '--mode', 'quick'], { model })).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/The run failed.*Insufficient Balance/s),
    })
  })
})
