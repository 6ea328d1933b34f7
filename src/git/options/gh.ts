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

// gh takes no abbreviations, so the tables below need only the options that rules read, and those that take a value
// where operands matter.

/** For the commands that write to a pull request, an issue or a discussion. */
const postOptions = {
  ...ghOptions,
  body: valued('b'),
  'body-file': valued('F'),
  label: valued('l'),
  title: valued('t'),
}

const closeOptions = { ...ghOptions, comment: valued('c') }

const prMergeOptions = {
  ...ghOptions,
  admin: flag(),
  'author-email': valued('A'),
  body: valued('b'),
  'body-file': valued('F'),
  'disable-auto': flag(),
  subject: valued('t'),
}

const releaseOptions = {
  ...ghOptions,
  'discussion-category': valued(),
  draft: flag('d'),
  notes: valued('n'),
  'notes-file': valued('F'),
  'notes-start-tag': valued(),
  tag: valued(),
  target: valued(),
  title: valued('t'),
}

const gistOptions = {
  help: flag('h'),
  add: valued('a'),
  desc: valued('d'),
  filename: valued('f'),
  remove: valued('r'),
}

const repoOptions = {
  help: flag(),
  'default-branch': valued(),
  description: valued('d'),
  public: flag(),
  push: flag(),
  source: valued('s'),
  visibility: valued(),
}

const variableOptions = { ...ghOptions, body: valued('b') }

const repoSyncOptions = { help: flag('h'), branch: valued('b'), force: flag(), source: valued('s') }

const apiOptions = {
  help: flag('h'),
  cache: valued(),
  field: valued('F'),
  header: valued('H'),
  hostname: valued(),
  input: valued(),
  jq: valued('q'),
  method: valued('X'),
  preview: valued('p'),
  'raw-field': valued('f'),
  template: valued('t'),
}

export const ghOptionTables = {
  'gh api': apiOptions,
  'gh discussion comment': postOptions,
  'gh discussion create': postOptions,
  'gh discussion edit': postOptions,
  'gh gist create': gistOptions,
  'gh gist edit': gistOptions,
  'gh issue close': closeOptions,
  'gh issue comment': postOptions,
  'gh issue create': postOptions,
  'gh issue edit': postOptions,
  'gh issue reopen': closeOptions,
  'gh pr close': closeOptions,
  'gh pr comment': postOptions,
  'gh pr create': prCreateOptions,
  'gh pr edit': postOptions,
  'gh pr merge': prMergeOptions,
  'gh pr reopen': closeOptions,
  'gh pr revert': postOptions,
  'gh pr review': postOptions,
  'gh project item-create': postOptions,
  'gh project item-edit': postOptions,
  'gh release create': releaseOptions,
  'gh release edit': releaseOptions,
  'gh release upload': releaseOptions,
  'gh repo create': repoOptions,
  'gh repo edit': repoOptions,
  'gh repo sync': repoSyncOptions,
  'gh variable set': variableOptions,
}
