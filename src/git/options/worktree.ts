import { flag, shortOnly, valued } from './specs.ts'

export const worktreeAddOptions = {
  checkout: flag(),
  create: shortOnly(valued('b')),
  detach: flag('d'),
  force: flag('f'),
  'force-create': shortOnly(valued('B')),
  'guess-remote': flag(),
  lock: flag(),
  quiet: flag('q'),
  reason: valued(),
  track: flag(),
  // Added after Git 2.39.
  orphan: flag(),
  'relative-paths': flag(),
}

export const worktreeMoveOptions = {
  force: flag('f'),
  // Added after Git 2.39.
  'relative-paths': flag(),
}

export const worktreeRemoveOptions = {
  force: flag('f'),
}

export const worktreePruneOptions = {
  'dry-run': flag('n'),
  expire: valued(),
  verbose: flag('v'),
}

export const worktreeLockOptions = {
  reason: valued(),
}
