import { flag, valued } from './specs.ts'

/** Every gh command that acts on a repository takes these, before or after its name. */
const ghOptions = {
  help: flag('h'),
  repo: valued('R'),
}

export const prCreateOptions = {
  ...ghOptions,
  assignee: valued('a'),
  attach: valued(),
  base: valued('B'),
  body: valued('b'),
  'body-file': valued('F'),
  draft: flag('d'),
  'dry-run': flag(),
  editor: flag('e'),
  fill: flag('f'),
  'fill-first': flag(),
  'fill-verbose': flag(),
  head: valued('H'),
  label: valued('l'),
  milestone: valued('m'),
  'no-maintainer-edit': flag(),
  project: valued('p'),
  recover: valued(),
  reviewer: valued('r'),
  template: valued('T'),
  title: valued('t'),
  web: flag('w'),
}
