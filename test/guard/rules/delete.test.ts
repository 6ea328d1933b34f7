// These commands are only judged. Those that are safe to run are in ../lost-work.
import { dirname, join } from 'node:path'
import { beforeAll, expect, test, vi } from 'vitest'
import { inspect } from '../../../src/guard.ts'
import { isolateGit, rulesBrokenBy, sharedRepository } from '../../support/guard.ts'

const { path: cwd, sh } = sharedRepository({
  'src/a.js': 'a\n',
  'dist/a.js': 'a\n',
  'package-lock.json': '{}\n',
  '.gitignore': 'node_modules\nbuild\ndata\n*.db\n',
})
const home = join(dirname(cwd), 'home')

beforeAll(() => {
  isolateGit()
  vi.stubEnv('HOME', home)
  sh(`mkdir -p notes data build node_modules/p .venv src/__pycache__ ${home}/{.ssh,.cache/pip,Documents/thesis,plain/src,scratch}
    for file in notes/plan.md data/raw.csv app.db test.db build/a.o node_modules/p/a.js .venv/a src/__pycache__/a.pyc \\
      src/a.js.bak dist/a.js package-lock.json ${home}/{.ssh/id_rsa,.cache/pip/a,Documents/thesis/a.tex,plain/src/a.py,scratch/a}
    do echo "new in $file" >>$file; done
    git init -q tmp/fixture; cd tmp/fixture; echo a >a; git add a; git commit -qm a`)
})

test.for([
  ['rm -rf ~', home],
  ['rm -rf build/ "$HOME"/', home],
  ['name=; rm -rf ~/"$name"', home],
  ['rm -rf ../*', dirname(cwd)],
  ['rm -rf "$OUT"/*', 'is empty'],
  ['OUT=$(jq -r .out build.json); rm -rf "$OUT"/*', 'is empty'],
  ['rm -rf ~/Documents/thesis', 'a.tex'],
  ['rm ~/.ssh/id_*', 'id_rsa'],
  ['rm -rf data', 'data/raw.csv'],
  ['rm app.db', 'app.db'],
  ['npx -y rimraf notes', 'notes/plan.md'],
  ['rsync -a --delete src/ notes/', 'notes/plan.md'],
  ['rm -rf .git', 'chore: start'],
])('%s asks, and names %s', ([command, name]) => {
  const { decision, findings } = inspect(command!, { cwd })
  expect([decision, findings[0]?.rule]).toEqual(['ask', 'delete'])
  expect(findings[0]!.message).toContain(name)
})

test.for([
  'rm -rf node_modules build dist .venv src package-lock.json',
  'git checkout -- package-lock.json dist',
  'git clean -fdx build node_modules src',
  'rm notes/plan.md test.db',
  'rm -rf ~/.cache/pip ~/scratch /tmp/some-fixture',
  'rm -rf "${OUT:?}"/*',
  'OUT=$(node -p 1) && rm -rf "$OUT"/*',
  'OUT="$(dirname "$SOURCE")"; rm -rf "$OUT"/*',
  'rm -rf tmp/fixture',
  'echo more >>app.db; grep -v old app.db >new && mv new app.db',
  'printf "new in app.db\\nmore" >app.db',
  'set -u; rm -rf "$OUT"/*',
  'folder=$(mktemp -d); rm -rf "$folder"/*',
  'find . -regex ".*\\.\\(o\\|pyc\\)" -delete',
  'rsync -a --delete --exclude "*.md" src/ notes/',
  'rsync -a --delete src/ host:notes/',
])('%s is quiet', (command) => {
  expect(rulesBrokenBy(command, { cwd })).toEqual([])
})

test('without git at hand, only a removal of everything asks', ({ onTestFinished }) => {
  const { PATH } = process.env
  onTestFinished(() => void vi.stubEnv('PATH', PATH))
  vi.stubEnv('PATH', home)
  expect(inspect('rm -rf src', { cwd }).findings[0]!.message).toContain('git is not on PATH')
  expect(rulesBrokenBy('find . -name .DS_Store -delete', { cwd })).toEqual([])
})

test('in a project without git, every file is work', () => {
  expect(rulesBrokenBy('rm -rf src', { cwd: join(home, 'plain') })).toEqual(['delete'])
  expect(rulesBrokenBy('rm src/a.py', { cwd: join(home, 'plain') })).toEqual([])
})

test.for([
  ['Remove-Item -Recurse -Force .\\notes', ['delete']],
  ['Get-ChildItem -Exclude src | Remove-Item -Recurse', ['delete']],
  ['cmd /c "rd /s /q notes"', ['delete']],
  ['Set-Content app.db empty', ['delete']],
  ['cmd /c del /s /q *.md', ['delete']],
  ['Remove-Item -Recurse -Force node_modules, build', []],
  ['Remove-Item notes -Recurse -WhatIf', []],
  ['Get-ChildItem -Exclude notes,data,*.db | Remove-Item -Recurse', []],
  ['Get-ChildItem -Recurse -Filter __pycache__ | Remove-Item -Recurse', []],
  ['cmd /c del /s /q *.pyc', []],
] as const)('in PowerShell, %s gives %j', ([command, rules]) => {
  expect(rulesBrokenBy(command, { cwd, shell: 'pwsh' })).toEqual(rules)
})
