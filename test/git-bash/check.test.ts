import { spawnSync } from 'node:child_process'
import { readdirSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { checkForGitBash, describeDenials } from '../../src/git-bash/check.ts'
import { quote } from '../../src/syntax/quote.ts'
import { temporaryDirectory } from '../support/repository.ts'
import { onWindows, realBash } from './support.ts'

const r = String.raw
const B = '\\'
const excluding = (list, command) => `MSYS2_ARG_CONV_EXCL='${list}' ${command}`
const powershell = (script) => `powershell -NoProfile -Command '${script}'`
const untouched = (command) => ({ denials: [], rewrites: [], command })

const rewritten = [
  ['make >nul', 'make >/dev/null'],
  ['make 2>NUL 1>> Nul <nul', 'make 2>/dev/null 1>> /dev/null </dev/null'],
  ['{ make; } &>nul:', '{ make; } &>/dev/null'],
  ['echo "中文 $(make 2>nul)" `make 2>nul`', 'echo "中文 $(make 2>/dev/null)" `make 2>/dev/null`'],
  ['make >nul\r\nls\r\n', 'make >/dev/null\nls\n'],
  ['cat <<EOF >nul\n>nul\nEOF', 'cat <<EOF >/dev/null\n>nul\nEOF'],
  ['taskkill /F /PID 12', excluding('/F;/PID', 'taskkill /F /PID 12')],
  ['taskkill /PID $pid /T', excluding('/PID;/T', 'taskkill /PID $pid /T')],
  ['A=1 TaskList.exe /FI "PID eq 1" >nul', `A=1 ${excluding('/FI', 'TaskList.exe /FI "PID eq 1" >/dev/null')}`],
  ['ls && ipconfig /all | head', `ls && ${excluding('/all', 'ipconfig /all | head')}`],
  ['echo 1 | xargs taskkill /F /PID', `echo 1 | ${excluding('/F;/PID', 'xargs taskkill /F /PID')}`],
  ['cmd /c dir /b', excluding('/c;/b', 'cmd /c dir /b')],
  ['cmd //c dir /b', excluding('/b', 'cmd //c dir /b')],
  [`findstr /C:"it's; so" f`, excluding('/C:it', `findstr /C:"it's; so" f`)],
  ['findstr /C:"$x" f', excluding('/C:', 'findstr /C:"$x" f')],
  ['cmd /c type /c/x.txt', 'cmd //c type /c/x.txt'],
  ['cmd /c "$PWD/x.bat"', 'cmd //c "$PWD/x.bat"'],
  ['robocopy /e/a /tmp /e /MIR', excluding('/MIR', 'robocopy /e/a /tmp //e /MIR')],
  ['git show origin/main:.github/x', excluding('origin/main:.github/x', 'git show origin/main:.github/x')],
  ['git -C /c/x cat-file -p "HEAD:.a b"', excluding('HEAD:.a', 'git -C /c/x cat-file -p "HEAD:.a b"')],
  ['MSYS_NO_PATHCONV=1 ls; sc /?', `MSYS_NO_PATHCONV=1 ls; ${excluding('/?', 'sc /?')}`],
]

const denied = {
  'backslash-path': [
    [r`cd C:\Users\me`, `cd 'C:/Users/me'`],
    [r`cat d:\项目\a.txt >C:\out.txt`, `cat 'd:/项目/a.txt' >'C:/out.txt'`],
    [r`.\build.sh ..\src ..\..\lib`, `'./build.sh' '../src' '../../lib'`],
    [r`source .\.venv\Scripts\activate`, `source './.venv/Scripts/activate'`],
    [r`ls \\host\share\dir`, `ls '//host/share/dir'`],
    [r`cat src\main.ts`, `cat 'src/main.ts'`],
    [r`tsc --outDir=C:\out -IC:\inc`, `tsc --outDir='C:/out' -I'C:/inc'`],
    [r`DIR=C:\a make`, `DIR='C:/a' make`],
    [r`[[ -d C:\a ]]`, `[[ -d 'C:/a' ]]`],
    [r`for f in C:\a\*.txt; do :; done`, 'for f in C:/a/*.txt; do :; done'],
    [r`ls C:\\a\b`, `ls 'C:/a/b'`],
    [r`ls C:\My\ Files\a`, `ls 'C:/My Files/a'`],
    [r`ls C:\Program Files\Git -l`, `ls 'C:/Program Files/Git' -l`],
    [r`cd D:\My Work\app && ls`, `cd 'D:/My Work/app' && ls`],
    [r`cd C:\Program Files (x86)\Foo && ls`, `cd 'C:/Program Files (x86)/Foo' && ls`],
    [r`ls C:\a\$x\ && ls`, 'ls C:/a/$x/ && ls'],
    [r`cd ..\..`, `cd '../..'`],
    [r`cd $HOME\Desktop`, 'cd $HOME/Desktop'],
    [r`grep a .\src\a.ts; echo C:\a\b`, `grep a './src/a.ts'; echo 'C:/a/b'`],
    [r`cd C:\ && ls`, `cd 'C:/' && ls`],
    [r`cd C:\app\ && ls`, `cd 'C:/app/' && ls`],
    [r`cp C:\a\ C:\b`, `cp 'C:/a/' 'C:/b'`],
    [r`reg query HKLM\SOFTWARE\Git`, r`reg query 'HKLM\SOFTWARE\Git'`],
    [r`echo "$(ls C:\a)"`, `echo "$(ls 'C:/a')"`],
  ],
  'escaped-quote': [
    [r`ls "C:\dir\"`, 'ls "C:/dir/"'],
    [r`cd "C:\My Work\" && ls`, 'cd "C:/My Work/" && ls'],
    [r`cp -r "C:\a\" "D:\b\"`, 'cp -r "C:/a/" "D:/b/"'],
  ],
  'powershell-variable': [
    ['echo $env:Path', 'echo "$PATH"'],
    ['echo ${env:HOME}x "$Env:a and $env:b"', 'echo "${HOME}"x "$a and $b"'],
    [r`cd $env:USERPROFILE\.ssh`, 'cd "$USERPROFILE"/.ssh'],
    ['$env:CI = "1"; npm test', 'export CI="1"; npm test'],
    ['$env:A="$env:B"', 'export A="$B"'],
    ['$env:A += "x"', 'export A+="x"'],
    ['make 2>$null', 'make 2>/dev/null'],
  ],
  'cmd-variable': [
    ['echo %PATH% %X%', 'echo "$PATH" "$X"'],
    [r`ls %AppData%\npm`, 'ls "$APPDATA"/npm'],
    ['echo %ERRORLEVEL% %cd%', 'echo "$?" "$PWD"'],
  ],
  'cd-drive': [
    ['cd /d D:/work', 'cd D:/work'],
    [r`cd /D D:\work && ls`, `cd 'D:/work' && ls`],
  ],
  cmdlet: [
    ['Get-ChildItem', 'ls'],
    ['get-childitem -Path src -Recurse | wc -l', 'ls -R src | wc -l'],
    [r`Get-Content C:\a.txt`, `cat 'C:/a.txt'`],
    ['Remove-Item dist -Recurse -Force', 'rm -r -f dist'],
    ['Copy-Item -Destination b -Path a', powershell('Copy-Item -Destination b -Path a')],
    ['Get-ChildItem Env:', powershell('Get-ChildItem Env:')],
    [
      'Get-Process | Where-Object { $_.Id -gt 4 } >out',
      `${powershell('Get-Process | Where-Object { $_.Id -gt 4 }')} >out`,
    ],
    ['git log | Select-Object -First 5', `git log | ${powershell('$input | Select-Object -First 5')}`],
    ['select-string a b', powershell('select-string a b')],
    ['(Get-Date).Year', powershell('(Get-Date).Year')],
  ],
  'powershell-quoting': [
    ['powershell -Command "ps | % { $_.Name }"', `powershell -Command 'ps | % { $_.Name }'`],
    ['pwsh.exe -c "$p = $env:TEMP; $p"', `pwsh.exe -c '$p = $env:TEMP; $p'`],
    ['n=a; pwsh -c "ps $n | % { $_ }"', `n=a; pwsh -c 'ps '"$n"' | % { $_ }'`],
  ],
}
const denials = Object.entries(denied).flatMap(([rule, cases]) =>
  cases.map(([command, corrected]) => ({ rule, command, corrected })),
)

const quiet = [
  '',
  'make >null >nul.txt >./nul >"nul" 2>&1',
  'echo nul; cat <<<nul',
  'cat <<EOF\n$(make >nul) $env:X C:\\a\nEOF',
  'taskkill //F //PID 12',
  'cmd //c node /c/x.js',
  'node /c/x.js /F',
  'echo taskkill /F',
  'MSYS_NO_PATHCONV=1 taskkill /F',
  `export MSYS2_ARG_CONV_EXCL='*'; taskkill /F`,
  'git show HEAD --format=%h:%s -- a:.b',
  'git show C:/x origin/main:src/x',
  'git push origin a:.b',
  r`cd "C:\Users\me" 'D:\x' C:\\a\\b C:/x /c/x`,
  r`ls \\\\host\\share`,
  r`find . -name .\* -exec rm {} \;`,
  r`\ls my\ file a\(1\) main\.ts`,
  r`printf a\\n; echo a\tb; grep foo\|bar; sed s/.\+/x/`,
  r`echo "C:\dir\" is a folder"`,
  r`grep .\w+ f; printf a:\n; sort -t\t; mv $FILE\.bak $name\_old`,
  r`case $x in a\b) ;; esac`,
  'ls a\\\n  b',
  r`echo '$env:X' "\$env:X" $environment:a $env:1 ${'$'}{env:0:3} ${'$'}{env:-dev}`,
  'for env in a b; do echo $env:latest; done',
  'read env; echo "$env:latest"',
  'date +%Y%m%d; date +%Y%; printf %s% 1; git log --format=%h%n; echo 5% "%PATH%"',
  'grep -r %PUBLIC_URL% .',
  'cmd //c echo %PATH%; ./run.bat %TEMP%',
  'cd /d; cd /d/work',
  'add-apt-repository x; start-stop-daemon; echo Get-Item',
  'Get-Thing() { :; }; Get-Thing',
  r`powershell -Command 'ps | % { $_ }'; pwsh -c "ps | % { \$_ } $HOME"`,
  'mkdir a && cd "$_"',
]

test.for(rewritten)('%j is run as %j', ([command, expected]) => {
  expect(checkForGitBash(command)).toMatchObject({ denials: [], command: expected })
  expect(checkForGitBash(expected)).toEqual(untouched(expected))
})

test.for(denials)('$rule denies $command', ({ rule, command, corrected }) => {
  const check = checkForGitBash(command)
  expect(check.command).toBe(corrected)
  expect(check.denials[0].rule).toBe(rule)
  expect(checkForGitBash(corrected).denials).toEqual([])
})

test.for(quiet)('%j is left alone', (command) => {
  expect(checkForGitBash(command)).toEqual(untouched(command))
})

test('a finding points into the text as given, carriage returns and all', () => {
  const source = '\uFEFFls\r\n\r\ncd C:\\a\r\n'
  const [{ start, end }] = checkForGitBash(source).denials
  expect(source.slice(start, end)).toBe('C:\\a')
})

test('a denial names each fault once and ends with the command to run', () => {
  const check = checkForGitBash('cd /d D:/a; cd /d D:/b')
  expect(describeDenials(check, 'en').split('\n')).toEqual([
    'This would go wrong in Git Bash, so nothing ran.',
    '/d is a flag of cmd. In Bash, cd changes drive without it.',
    'Run this instead:',
    'cd D:/a; cd D:/b',
  ])
})

describe('for any script made of these lines', () => {
  const seeded = { seed: 8, numRuns: 300 }
  const scriptOf = (lines) => fc.array(fc.constantFrom(...lines), { maxLength: 6 }).map((picked) => picked.join('\n'))

  test('a second rewrite changes nothing', () => {
    const property = fc.property(scriptOf([...rewritten.map(([command]) => command), ...quiet]), (script) => {
      const { command } = checkForGitBash(script)
      expect(checkForGitBash(command)).toEqual(untouched(command))
    })
    fc.assert(property, seeded)
  })

  test('quotes, comments and heredocs hide every fault', () => {
    const faulty = [...rewritten.map(([command]) => command), ...denials.map(({ command }) => command)]
    const property = fc.property(scriptOf(faulty), (script) => {
      const doubleQuoted = `"${script.replaceAll(/["$`\\]/g, `${B}$&`)}"`
      const hidden = [
        `echo ${quote(script)}`,
        `echo ${doubleQuoted}`,
        script.replaceAll(/^/gm, '# '),
        `cat <<'END'\n${script}\nEND`,
      ]
      for (const command of hidden) expect(checkForGitBash(command)).toEqual(untouched(command))
    })
    fc.assert(property, seeded)
  })
})

test.skipIf(onWindows)(
  'in a real bash, only the one command gets the exclusions, and no file named nul appears',
  () => {
    const cwd = temporaryDirectory()
    for (const name of ['cmd', 'taskkill']) {
      writeFileSync(join(cwd, name), '#!/bin/sh\necho "[$MSYS2_ARG_CONV_EXCL] $*"\n', { mode: 0o755 })
    }
    const { command } = checkForGitBash('taskkill /F /PID 7 2>nul; cmd //c dir; cmd /c ver >NUL')
    const env = { PATH: cwd + delimiter + process.env.PATH }
    expect(spawnSync(realBash, ['-c', command], { cwd, env, encoding: 'utf8' }).stdout).toBe(
      '[/F;/PID] /F /PID 7\n[] //c dir\n',
    )
    expect(readdirSync(cwd).sort()).toEqual(['cmd', 'taskkill'])
  },
)
