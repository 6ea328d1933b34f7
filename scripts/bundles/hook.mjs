import { nodeResolve } from '@rollup/plugin-node-resolve'
import terser from '@rollup/plugin-terser'

/**
 * An agent starts the hook before every command, so it is one minified CommonJS file: Node's loader for ES modules,
 * and each further file, would cost more than judging the command does.
 */
export const hook = {
  input: 'build/cli/gitkeel-hook.js',
  // Only a project with a commitlint file in YAML needs it.
  external: ['yaml'],
  plugins: [nodeResolve({ exportConditions: ['node'] }), terser({ ecma: 2020, toplevel: true, maxWorkers: 1 })],
  treeshake: { moduleSideEffects: (id, external) => !external },
  output: { file: 'dist/bin/gitkeel-hook.cjs', format: 'cjs', inlineDynamicImports: true, generatedCode: 'es2015' },
}
