import { beforeAll, describe, expect, test, vi } from 'vitest'
import { SCRIPT_LIMITS } from '../../src/analysis/scripts/on-disk.ts'
import { examineOnDisk } from '../../src/inspect.ts'
import { commandLine, resolvedCommands } from '../../src/report/resolved.ts'
import { inspectChecked, isolateGit, sharedRepository } from '../support/guard.ts'

const RESET = 'git reset --hard'
const manifest = (fields) => JSON.stringify(fields, undefined, 2)
const chain = Array.from({ length: SCRIPT_LIMITS.depth + 1 }, (_, nth) => [
  `deep/${nth}.sh`,
  nth < SCRIPT_LIMITS.depth ? `sh deep/${nth + 1}.sh` : RESET,
])

const repository = sharedRepository({
  'a.txt': 'one\n',
  '.gitignore': 'dist\nnode_modules\n',
  'tidy.sh': `#!/bin/sh\n${RESET}\n`,
  'saved.sh': `\uFEFF#!/bin/sh\r\n\r\nif true; then\r\n  ${RESET}\r\nfi\r\n`,
  'scripts/test': `#!/usr/bin/env bash\nset -e\ncd "$(dirname "$0")/.."\nrm -rf dist\nnpx vitest "$@"\n`,
  'scripts/task.sh': `case "$1" in\n  build) tsc ;;\n  reset) ${RESET} ;;\nesac\n`,
  'scripts/flags.sh': `while getopts f flag; do force=1; done\nif [ -n "$force" ]; then\n${RESET}\nfi\n`,
  'scripts/ci.sh': `if [[ -n $ON_A_SERVER || \${WIPE:-0} == 1 ]]; then\n  ${RESET}\nfi\n`,
  'scripts/lib.sh': `wipe() {\n  ${RESET}\n}\nif [[ \${BASH_SOURCE[0]} == "$0" ]]; then wipe; fi\n`,
  'scripts/uses.sh': 'here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)\nsource "$here/lib.sh"\n[ $# = 0 ] || wipe\n',
  'scripts/trap.sh': `\ntrap '${RESET}' EXIT\n`,
  'scripts/push.sh': 'git push origin "$@"\n',
  'scripts/release.sh': 'git commit -am "Release, with hunter2"\ngh pr create --title Release --body ""\n',
  'scripts/secret.sh': 'git worktree add ../hunter2\ngit push --force https://hunter2@example.com/a.git hunter2\n',
  'scripts/fixture.sh': `cd "$(mktemp -d)"\ngit init\ngit worktree add w\ngit push -f ../bare\n${RESET}\n`,
  'scripts/mirror.sh': 'git clone "$URL" /tmp/mirror\ngit -C /tmp/mirror push --force\n',
  'scripts/computed.sh': `cd "$(find-sdk)"\n${RESET}\nrm -rf "$(find-cache)"\ngit push $FLAGS\n`,
  'scripts/is-ci.sh': '#!/bin/sh\n[ -n "$ON_A_SERVER" ]\n',
  'scripts/guarded.sh': `if scripts/is-ci.sh; then ${RESET}; fi\n`,
  'scripts/empty.sh': 'rm -rf "$(find-output)"/*\n',
  'scripts/unset.sh': 'rm -rf "$ON_A_SERVER"/*\n',
  'scripts/careful.sh': `[ -z "$(git status --porcelain)" ] || exit\n${RESET}\n`,
  'scripts/quiet.sh': `if ! git diff --quiet "$@"; then exit 1; fi\n${RESET}\n`,
  'scripts/apart.sh': 'w=$(mktemp -d)\ngit worktree add "$w"\ngit worktree remove "$w"\n',
  'scripts/reset.ps1': `[CmdletBinding(SupportsShouldProcess)] param()\nif ($PSCmdlet.ShouldProcess('a')) { ${RESET} }\n`,
  'scripts/root.sh': 'cd scripts\nwhile [ ! -f package.json ]; do cd ..; done\nrm -rf ./repo\n',
  'scripts/root.ps1':
    '$d = $PSScriptRoot\nwhile (-not (Test-Path "$d/.git")) { $d = Split-Path $d }\nri "$d/repo" -r\n',
  'scripts/python': `#!/usr/bin/env python3\n"""\n${RESET}\n"""\n`,
  'scripts/broken.sh': 'git push "--force\n',
  'scripts/itself.sh': `sh scripts/itself.sh\n${RESET}\n`,
  'scripts/nested.sh': `git push -f\n${'( '.repeat(2000)}true${' )'.repeat(2000)}\n`,
  'scripts/large.sh': `${RESET}\n${'#'.repeat(SCRIPT_LIMITS.size)}\n`,
  'scripts/task.ps1': `param([switch] $Wipe)\nSet-Location $PSScriptRoot/..\nif ($Wipe -or $env:ON_A_SERVER) {\n  ${RESET}\n}\n`,
  'scripts/lib.psm1': `function Clear-Work {\n  ${RESET}\n}\n`,
  ...Object.fromEntries(chain),
  'package.json': manifest({
    scripts: {
      fresh: RESET,
      test: 'vitest',
      clean: 'rm -rf dist',
      predeploy: RESET,
      deploy: 'upload',
      'sync:all': 'git push origin',
      again: 'npm run clean && npm run fresh',
      both: 'run-s clean f*',
      file: 'sh tidy.sh',
      postversion: 'git push --force',
      loop: 'npm run loop',
      dev: 'concurrently -n a,b "tsc -w" npm:fre*',
      build: 'turbo run build',
    },
    workspaces: ['packages/*'],
  }),
  'packages/web/package.json': manifest({ name: '@demo/web', scripts: { build: RESET, postinstall: RESET } }),
  'packages/api/package.json': manifest({ name: '@demo/api', scripts: { build: 'tsc' } }),
  'berry/package.json': manifest({ packageManager: 'yarn@4.0.0', scripts: { prebuild: RESET, build: 'tsc' } }),
  'faulty/package.json': '{ "scripts": ',
})

beforeAll(() => {
  isolateGit()
  vi.stubEnv('ON_A_SERVER', undefined)
  repository.write({
    'a.txt': 'unsaved\n',
    'dist/a.js': '',
    'node_modules/.bin/tool': `#!/bin/sh\n${RESET}\n`,
    'draft.sh': 'git commit -am "Stuff"\ngit push --force\n',
  })
})

/** The decision, rule and place of each finding. The prefilter must make no difference. */
function found(command, shell = 'bash') {
  const options = { cwd: repository.path, shell }
  const verdict = inspectChecked(command, options)
  expect(examineOnDisk(command, options, true).verdict).toEqual(verdict)
  return verdict.findings.map(({ decision, rule, message }) =>
    [decision, rule, ...(/^In (\S+), line (\d+): /.exec(message)?.slice(1) ?? [])].join(' '),
  )
}

describe.for([
  ['bash', 'tidy.sh 2', ['./tidy.sh', 'bash -e tidy.sh', '. ./tidy.sh', 'cd scripts && timeout 5 ../tidy.sh']],
  [
    'bash',
    'tidy.sh 2',
    [
      'sh < tidy.sh',
      'cat tidy.sh | sh',
      'eval "$(cat tidy.sh)"',
      'sh -c "$(cat tidy.sh)"',
      'cp tidy.sh b.sh; sh b.sh',
      'npm run file',
    ],
  ],
  ['bash', 'scripts/trap.sh 2', ['for each in scripts/t*.sh; do sh "$each" build; done']],
  ['bash', 'saved.sh 4', ['sh saved.sh']],
  ['bash', 'scripts/task.sh 3', ['scripts/task.sh reset']],
  ['bash', 'scripts/flags.sh 3', ['sh scripts/flags.sh -f']],
  ['bash', 'scripts/ci.sh 2', ['WIPE=1 bash scripts/ci.sh', 'export ON_A_SERVER=1; bash scripts/ci.sh']],
  ['bash', 'scripts/lib.sh 2', ['bash scripts/lib.sh', 'source scripts/lib.sh; wipe', 'bash scripts/uses.sh now']],
  ['bash', 'scripts/quiet.sh 2', ['sh scripts/quiet.sh --cached', 'sh scripts/quiet.sh -- scripts']],
  ['bash', 'scripts/trap.sh 2', ['sh scripts/trap.sh']],
  ['bash', 'scripts/itself.sh 2', ['sh scripts/itself.sh']],
  ['bash', `deep/${SCRIPT_LIMITS.depth}.sh 1`, ['sh deep/1.sh']],
  ['bash', 'package.json 3', ['npm run fresh', 'npm run-script -s fresh', 'pnpm fresh', 'yarn fresh', 'bun run fresh']],
  ['bash', 'package.json 3', ['cd scripts && npm run again', 'npm run both', 'npm run dev', 'node --run fresh']],
  ['bash', 'package.json 3', ['cd packages/api && pnpm -w run fresh']],
  ['bash', 'package.json 6', ['npm run deploy', 'yarn run deploy']],
  ['bash', 'berry/package.json 4', ['npm --prefix berry run build']],
  [
    'bash',
    'packages/web/package.json 4',
    [
      'npm run build -w packages/web',
      'npm run build -ws',
      'pnpm -r build',
      'npm run build',
      'pnpm --filter web... build',
      'pnpm -C packages/web build',
      'yarn workspace @demo/web build',
      "bun run --filter '*' build",
    ],
  ],
  ['bash', 'packages/web/package.json 5', ['cd packages/web && npm ci']],
  ['bash', 'scripts/task.ps1 4', ['pwsh -File scripts/task.ps1 -Wipe']],
  ['pwsh', 'scripts/task.ps1 4', ['.\\scripts\\task.ps1 -Wipe', '$env:ON_A_SERVER = 1; & "./scripts/task.ps1"']],
  ['pwsh', 'scripts/lib.psm1 2', ['Import-Module ./scripts/lib.psm1; Clear-Work']],
  ['pwsh', 'package.json 3', ['npm.cmd run fresh 2>&1 | Select-Object -Last 3', 'cmd /c npm run fresh']],
  ['pwsh', 'scripts/reset.ps1 2', ['scripts/reset.ps1', 'Get-Content scripts/reset.ps1 -Raw | iex']],
  ['pwsh', 'tidy.sh 2', ['bash ./tidy.sh']],
])('in %s, the reset at %s is found behind', ([shell, place, commands]) => {
  test.for(commands)('%s', (command) => expect(found(command, shell)).toEqual([`ask discard ${place}`]))
})

test.for([
  './scripts/test --run',
  'sh scripts/task.sh build',
  'sh scripts/flags.sh',
  'bash scripts/ci.sh',
  'source scripts/lib.sh',
  'bash scripts/uses.sh',
  'bash -n tidy.sh; cat tidy.sh',
  'echo true > tidy.sh; sh tidy.sh',
  'git stash && ./tidy.sh',
  'sh scripts/push.sh main',
  'sh scripts/release.sh',
  'sh scripts/fixture.sh',
  'sh scripts/computed.sh',
  'sh scripts/guarded.sh',
  'sh scripts/empty.sh',
  'sh scripts/careful.sh',
  'sh scripts/quiet.sh',
  'sh scripts/quiet.sh HEAD',
  'sh scripts/apart.sh',
  'pwsh scripts/reset.ps1 -WhatIf',
  'sh scripts/root.sh; pwsh scripts/root.ps1',
  'sh scripts/broken.sh',
  'sh scripts/large.sh',
  'sh deep/0.sh',
  'scripts/python',
  'node_modules/.bin/tool',
  'sh missing.sh',
  'pwsh scripts/task.ps1',
  'npm test; npm run clean; npm run loop; npm run; npm fresh; npm version; npm run constructor',
  'npm run deploy --ignore-scripts; pnpm deploy',
  'npm run sync:all --force',
  "npm run build -w @demo/api; pnpm --filter '!@demo/web' build",
  'cd packages/web; npm install left-pad; pnpm install --ignore-scripts',
  'cd berry && yarn build',
  'cd faulty && npm run fresh',
])('%s raises nothing', (command) => {
  expect(found(command)).toEqual([])
})

test.for([
  ['sh scripts/push.sh --force', ['ask force-push scripts/push.sh 1']],
  ['npm run sync:all -- --force', ['ask force-push package.json 8']],
  ['pnpm sync:all --force', ['ask force-push package.json 8']],
  ['npm version patch', ['ask force-push package.json 12']],
  ['sh scripts/mirror.sh', ['ask force-push scripts/mirror.sh 2']],
  ['sh scripts/unset.sh', ['ask delete scripts/unset.sh 1']],
  ['sh draft.sh', ['deny commit draft.sh 1', 'deny force-push draft.sh 2']],
  ['sh scripts/nested.sh; git push -f', ['ask force-push scripts/nested.sh 1', 'deny force-push']],
  ['npm test || git push -f', ['deny force-push']],
])('%s gives %j', ([command, findings]) => {
  expect(found(command)).toEqual(findings)
})

test('a finding points at the words that run the script, and has none of its text', () => {
  const { findings } = inspectChecked('ls; sh scripts/secret.sh', { cwd: repository.path })
  expect(findings.map(({ rule, excerpt, fix }) => [rule, excerpt, fix])).toEqual([
    ['worktree', 'sh scripts/secret.sh', undefined],
    ['force-push', 'sh scripts/secret.sh', undefined],
  ])
  expect(JSON.stringify(findings)).not.toContain('hunter2')
})

test('the list of commands has one line for a script', () => {
  const { resolution } = examineOnDisk('sh scripts/secret.sh', { cwd: repository.path }, true)
  expect(resolvedCommands(resolution.invocations).map(commandLine)).toEqual([
    'sh scripts/secret.sh',
    `… (${repository.path}/scripts/secret.sh)`,
  ])
})

test('a command after a script is worded and corrected as it is alone', () => {
  const command = String.raw`git commit -m "Fix: a \"b\""`
  const [alone, after] = [command, `npm test | tail && ${command}`].map((each) => {
    const [{ message, fix }] = inspectChecked(each, { cwd: repository.path }).findings
    return { message, fix }
  })
  expect(after).toEqual(alone)
})

test("a variable of the agent's environment may be set", () => {
  vi.stubEnv('ON_A_SERVER', '1')
  expect(found('bash scripts/ci.sh')).toEqual(['ask discard scripts/ci.sh 2'])
  vi.stubEnv('ON_A_SERVER', undefined)
})

test('the values that a script computes raise nothing, whatever `unresolved` says', () => {
  const options = { cwd: repository.path, config: { unresolved: 'deny' } }
  expect(inspectChecked('sh scripts/computed.sh', options).findings).toEqual([])
})
