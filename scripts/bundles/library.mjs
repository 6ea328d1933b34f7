import { rmSync, writeFileSync } from 'node:fs'
import { isAbsolute, posix } from 'node:path'

const entries = {
  index: 'build/dsh/index.js',
  'guard-thread': 'build/dsh/guard/thread.js',
  github: 'build/dsh/github/index.js',
  review: 'build/dsh/review/index.js',
  shell: 'build/dsh/shell/index.js',
  resolve: 'build/analysis/resolve.js',
  guard: 'build/guard.js',
  'agent-module': 'build/cli/agent-module.js',
  'gitkeel-review': 'build/cli/gitkeel-review.js',
  'dsh-review-gate': 'build/cli/dsh-review-gate.js',
}

const SHARED_MODULE = /\/build\/syntax\/(is-incomplete|list-commands|load-node|parse|quote|visit|walk|words)\.js$/

/** Everything here takes the parser from the bundle of `dsh-gitkeel/ast`, so that a process holds one WASM core. */
const sharedParser = {
  name: 'shared-parser',
  resolveId: (id, importer) =>
    importer && SHARED_MODULE.test(posix.join(importer.replaceAll('\\', '/'), '..', id))
      ? { id: './ast.js', external: true }
      : null,
}

const emptyFolder = { name: 'empty-folder', buildStart: () => rmSync('dist/lib', { recursive: true, force: true }) }

const jsonSchema = {
  name: 'json-schema',
  async writeBundle() {
    const { publishedSchema } = await import('../../build/config/project-schema.js')
    writeFileSync('gitkeel.schema.json', publishedSchema())
  },
}

/** Bundles lie two folders deep, as the sources do, so `../../wasm` and `../../prompts` resolve from both. */
export const library = {
  input: entries,
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  makeAbsoluteExternalsRelative: false,
  plugins: [emptyFolder, sharedParser, jsonSchema],
  output: { dir: 'dist/lib', hoistTransitiveImports: false, minifyInternalExports: false },
}
