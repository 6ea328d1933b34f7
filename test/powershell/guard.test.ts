import { beforeAll, describe, expect, test } from 'vitest'
import { needsSnapshot } from '../../src/undo/before-command.ts'
import { inspectChecked, isolateGit, rulesBrokenBy, sharedRepository } from '../support/guard.ts'
import { lacksPwsh, realPowerShell } from './support.ts'

const repository = sharedRepository({ 'a.txt': 'one\n', 'src/b.ts': '', '.gitignore': 'dist\n' })

beforeAll(() => {
  isolateGit()
  repository.write({ 'a.txt': 'unsaved\n', 'notes/plan.md': 'unsaved\n', 'dist/a.js': '', 'tmp_a.py': 'x' })
})

const options = (shell = 'pwsh') => ({ cwd: repository.path, shell })
const encoded = (text) => Buffer.from(text, 'utf16le').toString('base64')

describe.for([
  [
    ['force-push'],
    [
      'git push --force origin main 2>&1 | Select-Object -Last 3',
      String.raw`& "C:\Program Files\Git\cmd\git.exe" push -f`,
      "$a = @('push', 'origin'); $a += '+main'; git @a",
      'Start-Process git -ArgumentList "push -f" -Wait',
      "bash -c 'git push -f'",
      'cmd /c "git status && git push -f"',
      `powershell -EncodedCommand ${encoded('git push -f')}`,
    ],
  ],
  [['commit'], ["git commit -m @'\nUpdated things.\n'@", "'wip' | git commit -F -"]],
  [['worktree'], ["iex 'git worktree add ../w'"]],
  [['unreadable'], ['git push origin "main']],
  [
    ['discard'],
    ['git diff --name-only | % { git checkout -- $_ }', 'git fetch; if ($LASTEXITCODE -eq 0) { git reset --hard }'],
  ],
  [
    ['delete'],
    [
      ...['Remove-Item', 'ri', 'rm', 'rmdir', 'rd', 'del', 'erase'].map((name) => `${name} .\\notes -r -fo`),
      'rm -rf notes',
      String.raw`Remove-Item notes\* -Force`,
      'Remove-Item * -Recurse -Force',
      'Get-ChildItem -Directory | Remove-Item -Recurse',
      'Get-ChildItem -Recurse -Include *.md | Remove-Item',
      'gci -Recurse -File | ? Extension -eq .md | % { Remove-Item $_.FullName }',
      '[IO.Directory]::Delete("$PWD/notes", $true)',
      '$out = $null; cmd /c "rd /s /q .\\$out"',
      String.raw`cmd /c "del /s /q notes\*.*"`,
      'robocopy dist notes /MIR',
      String.raw`Remove-Item ".\$neverSet\*" -Recurse`,
    ],
  ],
  [
    [],
    [
      "Write-Output 'git reset --hard'; <# git push -f #> git status",
      "git log | Select-String 'worktree'",
      'function Reset-All { git reset --hard }',
      'git stash; if ($?) { git checkout -- . }',
      'git commit -m "fix: a`n`nBody."',
      'Remove-Item dist -Recurse; Remove-Item notes -Recurse -WhatIf',
      String.raw`Remove-Item notes\plan.md, tmp_*.py, Env:\DEBUG; gci tmp_* | ri; cmd /c del tmp_a.py`,
      'gci -Recurse -File | ? { $_.Extension -eq ".log" } | Remove-Item',
      'foreach ($f in gci) { if ($f.Name -like "dist*") { Remove-Item $f.FullName -Recurse } }',
      'gci -Exclude notes, *.txt, *.py | Remove-Item -Recurse',
      '$t = Join-Path ([IO.Path]::GetTempPath()) (New-Guid); Remove-Item $t, "$env:TEMP\\*" -Recurse',
      'robocopy dist notes /MIR /L; robocopy dist notes /MIR /XF *.md',
      'if (git status --porcelain) { exit }; git reset --hard',
      'git diff --quiet; if ($LASTEXITCODE -eq 0) { git reset --hard }',
      'gci -Recurse -File | ? Length -eq 0 | Remove-Item',
      'Move-Item notes docs; Remove-Item notes -Recurse',
      '$out = Read-Host; if ($out) { Remove-Item "$out/*" -Recurse }',
      '$out = Read-Host; if (Test-Path $out) { Remove-Item "$out/*" -Recurse }',
      '. $profile; Remove-Item "./$out/*" -Recurse',
      'Get-Date "unclosed',
    ],
  ],
])('%j is broken by', ([rules, commands]) => {
  test.for(commands)('%s', (command) => expect(rulesBrokenBy(command, options())).toEqual(rules))
})

test.for([`pwsh -NoProfile -Command '$f = "-f"; git push $f'`, 'cmd //c "git push -f"'])(
  'Bash follows %s',
  (command) => {
    expect(rulesBrokenBy(command, options('bash'))).toEqual(['force-push'])
  },
)

describe.skipIf(lacksPwsh)('a correction', () => {
  const real = realPowerShell()

  test('gives git the mended arguments when PowerShell runs it', () => {
    const commands = ['git commit -m "Fix: it\'s `$5, `"a`"."', 'git checkout -- a.txt']
    const fixes = commands.map((command) => inspectChecked(command, options()).findings[0].fix)
    expect(real.observe(fixes).map((calls) => calls.map((call) => call.slice(3)))).toEqual([
      [['commit', '-m', `fix: it's $5, "a"`]],
      [expect.arrayContaining(['stash', 'push', 'a.txt']), ['checkout', '--', 'a.txt']],
    ])
  })
})

test.for([
  ['Get-ChildItem -Recurse | Where-Object { $_.Length -gt 1kb } | Select-Object -First 3', false],
  ['Set-Location src; git status --short 2>$null; Get-Content b.ts | Select-String x', false],
  ['$n = (git log --oneline | Measure-Object).Count; "$n commits"', false],
  ['Get-Content a.txt > b.txt', true],
  ['gci | % { $_.Delete() }', true],
  ['gci | % Delete', true],
  ['[IO.File]::WriteAllText("a", "")', true],
  ['"$(Remove-Item a)"', true],
  ['git checkout .', true],
  ['.\\build.ps1', true],
  ['git status "', true],
])('%s needs a snapshot: %s', ([command, needed]) => {
  expect(needsSnapshot({ command, shell: 'pwsh' })).toBe(needed)
})
