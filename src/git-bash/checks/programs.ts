/** Windows programs whose flags start with a slash. They want backslashes in their paths for the same reason. */
// oxfmt-ignore
export const SLASH_FLAG_PROGRAMS: ReadonlySet<string> = new Set([
  'attrib', 'cmd', 'dism', 'findstr', 'icacls', 'ipconfig', 'msiexec', 'reg', 'robocopy', 'sc', 'schtasks', 'setx',
  'systeminfo', 'takeown', 'taskkill', 'tasklist', 'where', 'wmic', 'xcopy',
])

/** Programs whose arguments are mostly patterns, formats or prose, where `a\b` and `%a%` are no path or variable. */
// oxfmt-ignore
export const TEXT_PROGRAMS: ReadonlySet<string> = new Set([
  'awk', 'cut', 'date', 'echo', 'egrep', 'fgrep', 'grep', 'jq', 'perl', 'printf', 'rg', 'sed', 'tr',
])
