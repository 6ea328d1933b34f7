import commonjs from '@rollup/plugin-commonjs'
import { nodeResolve } from '@rollup/plugin-node-resolve'
import terser from '@rollup/plugin-terser'
import { hookParts } from './hook-parts.mjs'
import { licences } from './licences.mjs'

// An agent starts the hook before every command, and loading many modules would cost more than judging it. So each bin
// is a small loader, and minified CommonJS functions that it runs from a cache.

/** Rollup's own stand-in for `import.meta` also serves browsers. */
const importMeta = {
  name: 'import-meta',
  resolveImportMeta: (property, { format }) =>
    format === 'cjs'
      ? { url: "require('node:url').pathToFileURL(__filename).href", dirname: '__dirname' }[property]
      : null,
}

/** To import a built-in module is to load all that its getters would, such as the streams of `process`. */
const plainBuiltins = {
  name: 'plain-builtins',
  resolveId: {
    order: 'pre',
    handler: (id) => (id.startsWith('node:') ? { id: `\0${id}`, syntheticNamedExports: true } : null),
  },
  load: (id) => (id.startsWith('\0node:') ? `export default process.getBuiltinModule('${id.slice(1)}')` : null),
}

/** V8 reads a source of plain ASCII without decoding it. */
const minify = (options) => terser({ ecma: 2020, format: { ascii_only: true }, maxWorkers: 1, ...options })

const bundle = (input, output, ...plugins) => ({
  input: `build/cli/${input}.js`,
  plugins: [nodeResolve(), ...plugins, importMeta, licences],
  treeshake: { moduleSideEffects: 'no-external' },
  output: { format: 'cjs', generatedCode: 'es2015', inlineDynamicImports: true, ...output },
})

const cached = (file, options) => ({
  file,
  banner: '(function (exports, require, __filename, __dirname) {',
  footer: '})',
  plugins: [minify({ compress: { expression: true }, ...options })],
})

export const bins = [
  {
    ...bundle('hook/main', cached('dist/bin/hook-main.cjs'), hookParts),
    preserveEntrySignatures: 'allow-extension',
  },
  bundle('gitkeel-hook', { file: 'dist/bin/gitkeel-hook.cjs', plugins: [minify({ toplevel: true })] }),
  // The command line prints the stack of a crash.
  bundle('main', cached('dist/bin/cli-main.cjs', { keep_fnames: true }), commonjs()),
  bundle('gitkeel', { file: 'dist/lib/gitkeel.js', format: 'es', plugins: [minify({ module: true })] }, plainBuiltins),
]
