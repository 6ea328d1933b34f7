import { nodeResolve } from '@rollup/plugin-node-resolve'
import terser from '@rollup/plugin-terser'
import { rollup } from 'rollup'

// An agent starts the hook before every command, and Node's loader for ES modules alone would cost more than judging
// it. So the hook is two minified CommonJS files: a small loader, and the guard, which the loader runs from a cache.

/** Rollup's own stand-in for `import.meta` also serves browsers. */
const importMeta = {
  name: 'import-meta',
  resolveImportMeta: (property) =>
    ({ url: "require('node:url').pathToFileURL(__filename).href", dirname: '__dirname' })[property],
}

/** V8 reads a source of plain ASCII without decoding it. */
const minify = (options) => terser({ ecma: 2020, format: { ascii_only: true }, maxWorkers: 1, ...options })

const bundle = (input, file, output) => ({
  input,
  plugins: [nodeResolve({ exportConditions: ['node'] }), importMeta],
  treeshake: { moduleSideEffects: 'no-external' },
  output: { file, format: 'cjs', generatedCode: 'es2015', ...output },
})

const guard = bundle('build/cli/hook/main.js', 'dist/bin/hook-main.cjs', {
  banner: '(function (exports, require, __filename) {',
  footer: '})',
  plugins: [minify({ compress: { expression: true } })],
})

const loader = bundle('build/cli/gitkeel-hook.js', 'dist/bin/gitkeel-hook.cjs', {
  plugins: [minify({ toplevel: true })],
})

const buildGuard = { name: 'guard', writeBundle: async () => void (await (await rollup(guard)).write(guard.output)) }

export const hook = { ...loader, plugins: [...loader.plugins, buildGuard] }
