import { rmSync } from 'node:fs'
import { isAbsolute } from 'node:path'

const entries = {
  index: 'build/dsh/index.js',
  github: 'build/dsh/github/index.js',
  review: 'build/dsh/review/index.js',
  shell: 'build/dsh/shell/index.js',
  ast: 'build/ast.js',
  'ast-browser': 'build/ast-browser.js',
  guard: 'build/guard.js',
  gitkeel: 'build/cli/gitkeel.js',
  'dsh-review-gate': 'build/cli/dsh-review-gate.js',
}

/** Bundles lie two folders deep, as the sources do, so `../../wasm` and `../../prompts` resolve from both. */
export const library = {
  input: entries,
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  plugins: [{ name: 'clean', buildStart: () => rmSync('dist/lib', { recursive: true, force: true }) }],
  output: { dir: 'dist/lib', hoistTransitiveImports: false, minifyInternalExports: false },
}
