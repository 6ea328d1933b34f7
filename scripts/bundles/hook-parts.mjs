import { basename, dirname } from 'node:path'

// Loading code costs the hook more than running it, and most calls need only a part of it. So the modules are dealt
// into files that src/cli/gitkeel-hook.ts loads at their first use.
// A module in the wrong file only costs time, unless another file uses it while loading, which a test rules out.

/** Every call needs these, or the rules do as they are defined. */
const ALWAYS = [
  'analysis/(expand/inert|run/redirects)',
  'git/(branch-updates|call|gh-api|hook-removal|paths|programs|published-text|state-before|work/removal/removal)',
  'repo/(executable|files|locale|own-folders|project-rules|system)',
  'undo/before-command',
]

/** The first match decides. */
const PARTS = [
  ['main', new RegExp(`^(${ALWAYS.join('|')})\\.js$`)],
  ['powershell', /^powershell\//],
  ['windows', /^git-bash\//],
  ['work', /^git\/work\/(?!globs|directories)|^guard\/loss-wording/],
  ['undo', /^undo\/|^repo\/(digest|discover|git|git-settings|reader)\.|^secrets\/(formats|scan)\./],
  ['analysis', /^analysis\/(expand|resolve|run|state)|^(git|repo|secrets)\/|^config\/commitlint/],
  ['analysis', /^guard\/(correction|findings|leaks|mangling|rule-runner|scripts|subject)/],
]

function partOf(id) {
  const path = id.replaceAll('\\', '/').split('/build/').at(-1)
  return PARTS.find(([, pattern]) => pattern.test(path))?.[0] ?? 'main'
}

export const hookParts = {
  name: 'hook-parts',
  outputOptions: ({ file, ...options }) => ({
    ...options,
    dir: dirname(file),
    entryFileNames: basename(file),
    chunkFileNames: 'hook-[name].cjs',
    manualChunks: partOf,
    hoistTransitiveImports: false,
    minifyInternalExports: false,
    inlineDynamicImports: false,
  }),
}
