const core = ['text', 'secrets', 'syntax', 'analysis', 'powershell', 'git', 'guard', 'report']
const before = (layer) => core.slice(0, core.indexOf(layer))

/** They need nothing of Node. Of a review, the page takes only the verdicts' words and the types of the results. */
const sharedWithThePage = [
  'dsh/adapter/browser.ts',
  'dsh/guard/wording.ts',
  'dsh/page/protocol.ts',
  'review/(gate/verdict|gate/report|pipeline/view|findings/finding).ts',
]

/** What each folder of src may import, besides itself. docs/architecture.md explains the order. */
const layers = {
  ...Object.fromEntries(core.map((layer) => [layer, before(layer)])),
  config: [...core],
  repo: [...core, 'config'],
  tools: ['text'],
  log: [...core, 'repo'],
  undo: [...core, 'repo'],
  lint: [...core, 'config', 'repo'],
  'git-bash': ['text', 'syntax', 'analysis'],
  github: [...core, 'config', 'repo', 'tools'],
  review: [...core, 'config', 'repo', 'lint', 'tools', 'github'],
  cli: [...core, 'config', 'repo', 'log', 'undo', 'lint', 'git-bash', 'tools', 'github', 'review'],
  dsh: [...core, 'config', 'repo', 'log', 'undo', 'lint', 'git-bash', 'tools', 'github', 'review'],
  client: [...core, 'config', ...sharedWithThePage],
}

const rule = (name, from, to) => ({ name, severity: 'error', from, to })
const folders = (names) => `^src/(${names.join('|')})(/|$)`

export default {
  forbidden: [
    ...Object.entries(layers).map(([layer, allowed]) =>
      rule(
        `${layer}-imports`,
        { path: folders([layer]) },
        { path: '^src/[^/]+/', pathNot: folders([layer, ...allowed]) },
      ),
    ),
    rule('core-and-page-need-no-node', { path: folders([...core, 'client']) }, { dependencyTypes: ['core'] }),
    rule('ast-has-no-dependency', { path: folders(['text', 'syntax', 'analysis']) }, { path: 'node_modules' }),
    rule(
      'only-the-plugin-imports-the-host',
      { path: '^src/', pathNot: folders(['dsh', 'client']) },
      { path: '@deepseek-ai/(?!schemastery)' },
    ),
    rule('lint-rules-use-the-public-library', { path: '^src/lint/rules/' }, { path: folders(['syntax', 'analysis']) }),
    // Types may refer to one another, as a tree's nodes do. Code may not.
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    // The web app supplies its dialogs at run time.
    rule('no-missing-imports', {}, { couldNotResolve: true, pathNot: 'dsh-client-ui-primitives' }),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
}
