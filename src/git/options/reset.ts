import { attached, flag, patchOptions, shortOnly, valued } from './specs.ts'

export const resetOptions = {
  hard: flag(),
  'intent-to-add': flag('N'),
  keep: flag(),
  merge: flag(),
  mixed: flag(),
  'no-refresh': flag(),
  patch: flag('p'),
  'pathspec-file-nul': flag(),
  'pathspec-from-file': valued(),
  quiet: flag('q'),
  'recurse-submodules': attached(),
  soft: flag(),
  ...patchOptions,
}

export const cleanOptions = {
  directories: shortOnly(flag('d')),
  'dry-run': flag('n'),
  exclude: valued('e'),
  force: flag('f'),
  'ignored-only': shortOnly(flag('X')),
  'ignored-too': shortOnly(flag('x')),
  interactive: flag('i'),
  quiet: flag('q'),
}
