import { readFileSync } from 'node:fs'
import { dirname, relative, resolve } from 'node:path'
import { gzipSync } from 'node:zlib'
import { nodeResolve } from '@rollup/plugin-node-resolve'
import terser from '@rollup/plugin-terser'
import { licences } from './licences.mjs'

const textModule = (text) => `export default ${JSON.stringify(text)}`

/** Inlines the style sheet and the parser, which the compiler leaves where they are. */
const assets = {
  name: 'assets',
  resolveId: (id, importer) => (id.endsWith('.css') ? resolve('src', relative('build', dirname(importer)), id) : null),
  load(id) {
    if (id.endsWith('.css')) return textModule(readFileSync(id, 'utf8'))
    if (id.endsWith('.wasm')) return textModule(gzipSync(readFileSync(id), { level: 9 }).toString('base64'))
    return null
  },
}

/** The host loads a plain script that hands it a CommonJS factory, and supplies React and its own dialogs. */
export const client = {
  input: 'build/client/index.js',
  external: ['react', 'react/jsx-runtime', '@deepseek-ai/dsh-client-ui-primitives'],
  plugins: [assets, nodeResolve({ browser: true }), terser(), licences],
  // The build is silent, and an import left unresolved would fail only in the user's browser.
  onwarn(warning) {
    if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message)
  },
  output: {
    file: 'dist/web/client.js',
    format: 'cjs',
    banner: `window.__ModuleLoader__.load({ id: 'dsh-gitkeel', factory(require) { const exports = {};`,
    footer: 'return exports } })',
  },
}
