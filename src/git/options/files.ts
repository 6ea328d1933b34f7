import { attached, flag, shortOnly, valued } from './specs.ts'

export const rmOptions = {
  cached: flag(),
  'dry-run': flag('n'),
  force: flag('f'),
  'ignore-unmatch': flag(),
  'pathspec-file-nul': flag(),
  'pathspec-from-file': valued(),
  quiet: flag('q'),
  recursive: shortOnly(flag('r')),
  sparse: flag(),
}

export const mvOptions = {
  'dry-run': flag('n'),
  force: flag('f'),
  'skip-errors': shortOnly(flag('k')),
  sparse: flag(),
  verbose: flag('v'),
}

export const checkoutIndexOptions = {
  all: flag('a'),
  force: flag('f'),
  'ignore-skip-worktree-bits': flag(),
  index: flag('u'),
  'no-create': flag('n'),
  null: shortOnly(flag('z')),
  prefix: valued(),
  quiet: flag('q'),
  stage: valued(),
  stdin: flag(),
  temp: flag(),
}

export const readTreeOptions = {
  aggressive: flag(),
  'debug-unpack': flag(),
  'dry-run': flag('n'),
  empty: flag(),
  'exclude-per-directory': valued(),
  'index-only': shortOnly(flag('i')),
  'index-output': valued(),
  merge: shortOnly(flag('m')),
  'no-sparse-checkout': flag(),
  prefix: valued(),
  quiet: flag('q'),
  'recurse-submodules': attached(),
  reset: flag(),
  trivial: flag(),
  update: shortOnly(flag('u')),
  verbose: flag('v'),
  // Added after Git 2.39.
  'super-prefix': valued(),
}
