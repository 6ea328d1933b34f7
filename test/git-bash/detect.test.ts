import { expect, test, vi } from 'vitest'
import { describeDetection, findGitBash } from '../../src/git-bash/detect.ts'

const r = String.raw

const regOutput = (hive, root) => `\r\n${hive}\\SOFTWARE\\GitForWindows\r\n    InstallPath    REG_SZ    ${root}\r\n\r\n`

const machine = ({ env = {}, files = [], registry = {} }) => ({
  env,
  isFile: (path) => files.some((file) => file.toLowerCase() === path.toLowerCase()),
  queryRegistry: vi.fn((hive) => (registry[hive] ? regOutput(hive, registry[hive]) : '')),
})

const everywhere = {
  env: {
    GIT_BASH: r`D:\named\bash.exe`,
    ProgramFiles: r`C:\Program Files`,
    'ProgramFiles(x86)': r`C:\Program Files (x86)`,
    ProgramW6432: r`C:\Wide`,
    LOCALAPPDATA: r`C:\Users\李\AppData\Local`,
    USERPROFILE: r`C:\Users\李`,
    Path: r`C:\tools;D:\Portable\cmd`,
  },
  registry: { HKLM: r`E:\All users\Git`, HKCU: r`E:\Mine\Git` },
}

const order = [
  ['shellPath', r`D:\chosen\bash.exe`],
  ['GIT_BASH', r`D:\named\bash.exe`],
  [r`HKLM\SOFTWARE\GitForWindows`, r`E:\All users\Git\bin\bash.exe`],
  [r`HKCU\SOFTWARE\GitForWindows`, r`E:\Mine\Git\bin\bash.exe`],
  ['ProgramFiles', r`C:\Program Files\Git\bin\bash.exe`],
  ['ProgramFiles(x86)', r`C:\Program Files (x86)\Git\bin\bash.exe`],
  ['ProgramW6432', r`C:\Wide\Git\bin\bash.exe`],
  ['LOCALAPPDATA', r`C:\Users\李\AppData\Local\Programs\Git\bin\bash.exe`],
  ['USERPROFILE', r`C:\Users\李\scoop\apps\git\current\bin\bash.exe`],
  ['PATH', r`C:\tools\bash.exe`],
  ['PATH', r`D:\Portable\bin\bash.exe`],
]

test.for(order.map(([source, path], rank) => ({ source, path, rank })))(
  '$source gives $path ahead of all that follow',
  ({ source, path, rank }) => {
    const files = order.slice(rank).map(([, file]) => file)
    expect(findGitBash(r`D:\chosen\bash.exe`, machine({ ...everywhere, files })).found).toEqual({ source, path })
  },
)

const git = [r`D:\Git\bin\bash.exe`, r`D:\Git\usr\bin\bash.exe`, r`D:\Git\git-bash.exe`]
const wsl = [r`C:\Windows\System32\bash.exe`, r`C:\Users\a\AppData\Local\Microsoft\WindowsApps\bash.exe`]

test.for([
  [r`D:\Git\usr\bin`, git[0]],
  [r`D:\Git\mingw64\bin`, git[0]],
  [r`D:\Git\ucrt64\bin`, git[0]],
  [r`D:\Git\CMD\ `, git[0]],
  ['D:/Git/cmd/', git[0]],
  [r`;;"D:\Git\cmd";`, git[0]],
  [r`C:\WINDOWS\system32;C:\Users\a\AppData\Local\Microsoft\WindowsApps;D:\Git\cmd`, git[0]],
  [r`C:\msys64\usr\bin`, r`C:\msys64\usr\bin\bash.exe`],
  [r`C:\WindowsTools`, r`C:\WindowsTools\bash.exe`],
  [r`C:\Windows\System32`, undefined],
  [r`C:\Users\a\AppData\Local\Microsoft\WindowsApps`, undefined],
  ['.', undefined],
  ['', undefined],
])('PATH=%s gives %s', ([path, expected]) => {
  const files = [...git, ...wsl, r`C:\msys64\usr\bin\bash.exe`, r`C:\WindowsTools\bash.exe`, 'bash.exe']
  expect(findGitBash('', machine({ env: { path }, files })).found?.path).toBe(expected)
})

test.for([
  [r`"D:\Git\bin\bash.exe" `, git[0]],
  [r`D:\Git\usr\bin\bash.exe`, git[0]],
  [r`D:\Git\git-bash.exe`, git[0]],
  [r`D:\Git`, git[0]],
  ['bash', 'the path is not absolute'],
  [r`D:\gone\bash.exe`, 'there is no such file'],
  [wsl[0], 'it starts WSL'],
  [wsl[1], 'it starts WSL'],
])('shellPath %s: %s', ([shellPath, said]) => {
  const detection = findGitBash(shellPath, machine({ files: [...git, ...wsl, 'bash'] }))
  expect(describeDetection(detection).en).toContain(said)
  expect(detection.found?.path).toBe(said === git[0] ? said : undefined)
})

test('WSL is known on any system drive', () => {
  const env = { SYSTEMROOT: r`F:\WINNT`, PATH: r`F:\WINNT\System32` }
  expect(findGitBash('', machine({ env, files: [r`F:\WINNT\System32\bash.exe`] })).found).toBeUndefined()
})

test('the registry is not asked when the user has named a bash', () => {
  const computer = machine({ ...everywhere, files: [r`D:\named\bash.exe`] })
  expect(findGitBash('', computer).found?.source).toBe('GIT_BASH')
  expect(computer.queryRegistry).not.toHaveBeenCalled()
})

test('the description says what was found, and what was passed over', () => {
  const detection = findGitBash(
    r`D:\gone.exe`,
    machine({ env: { PATH: r`C:\Windows\System32;D:\Git\cmd` }, files: [...git, ...wsl] }),
  )
  expect(describeDetection(detection).en).toBe(
    r`D:\Git\bin\bash.exe, found through PATH. Passed over D:\gone.exe (shellPath): there is no such file. Passed over C:\Windows\System32\bash.exe (PATH): it starts WSL.`,
  )
})
