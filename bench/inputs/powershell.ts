import { times } from './growing-scripts.ts'

/** Calls of the kinds that agents send. */
export const powerShellCommands = [
  'git status --short',
  String.raw`Set-Location C:\work\app; npm run build 2>&1 | Select-Object -Last 5`,
  String.raw`Get-Content src\index.ts | Select-String -Pattern 'export' | Select-Object -First 20`,
  'Get-ChildItem -Recurse -Filter *.json | Where-Object { $_.Length -gt 1000 } | ForEach-Object { $_.FullName }',
  "$env:NODE_ENV = 'test'; npm test; if ($LASTEXITCODE -ne 0) { exit 1 }",
  'if (Test-Path dist) { Remove-Item dist -Recurse -Force }',
  "git add -A; git commit -m @'\nfix(parser): keep the last line\n\nIt was lost when a file had no line end.\n'@",
  '$branch = git branch --show-current; git push -u origin $branch; "pushed $branch at $(Get-Date)"',
  "foreach ($name in 'api', 'web') { Push-Location $name; try { npm ci } finally { Pop-Location } }",
  "$p = Get-Content package.json -Raw | ConvertFrom-Json; $p.version -replace '-.*', ''",
  "$options = @{ Path = 'out.txt'; Encoding = 'utf8' }; git log -5 | Set-Content @options",
  'function Test-Port([int] $Port) { (Get-NetTCPConnection -LocalPort $Port).Count -gt 0 }; Test-Port 3000',
]

/** Scripts that grow in proportion to `count`, each in a way that could make the reader quadratic or worse. */
export const POWERSHELL_SHAPES: Readonly<Record<string, (count: number) => string>> = {
  'commands in a row': (count) => times(count, (nth) => `run ${nth}`),
  'one && chain': (count) => times(count, (nth) => `run ${nth}`, ' && '),
  'one pipeline': (count) => `'a' | ${times(count, () => '% { $_ }', ' | ')}`,
  'one sum': (count) => `run (${times(count, () => "'ab'", ' + ')})`,
  'one string': (count) => `run "${times(count, () => '$a `t $($b)', ' ')}"`,
  'one list': (count) => `run ${times(count, (nth) => `a${nth}`, ', ')}`,
  'members in a row': (count) => `run $a${'.Trim()'.repeat(count)}`,
  'comment lines before a pipe': (count) => `run\n${times(count, () => '# note')}\n| run`,
  'branches on one variable': (count) => times(count, (nth) => `if (run) { $x = ${nth} }; run $x`),
  'an elseif chain': (count) => `if (run) { }\n${times(count, (nth) => `elseif (run) { $x${nth} = 1 }`)}`,
  'one try block': (count) => `try {\n${times(count, (nth) => `$x${nth} = 1`)}\n} catch { run }`,
  '$x += $x': (count) => `$x = 'a'\n${times(count, () => '$x += $x')}\nrun $x`,
  'appending to a list': (count) => `$l = @()\n${times(count, (nth) => `$l += ${nth}`)}\nrun @l`,
  'functions in a row': (count) => times(count, (nth) => `function f${nth}($a) { run $a }; f${nth} 1`),
  'one line for cmd': (count) => `cmd /c "${times(count, (nth) => `run ${nth}`, ' & ')}"`,
}
