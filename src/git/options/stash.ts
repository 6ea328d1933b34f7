import { flag, patchOptions, valued } from './specs.ts'

export const stashPushOptions = {
  all: flag('a'),
  'include-untracked': flag('u'),
  'keep-index': flag('k'),
  message: valued('m'),
  patch: flag('p'),
  'pathspec-file-nul': flag(),
  'pathspec-from-file': valued(),
  quiet: flag('q'),
  staged: flag('S'),
  ...patchOptions,
}
