import terser from '@rollup/plugin-terser'

// Time from import to first answer is one of the parser's headline figures, and most of it is spent loading files.
// So the Node entry is one small file, and the analysis, which is five times its size, loads when it is first called.
const resolveOnDemand = {
  name: 'resolve-on-demand',
  load: (id) =>
    /analysis[/\\]resolve\.js$/.test(id)
      ? `let analysis
         const load = () => process.getBuiltinModule('node:module').createRequire(import.meta.url)('./resolve.js')
         export const resolve = (source, options) => (analysis ??= load()).resolve(source, options)`
      : undefined,
}

const bundle = (name, plugins) => ({
  input: `build/${name}.js`,
  plugins,
  output: {
    file: `dist/lib/${name}.js`,
    plugins: [terser({ ecma: 2020, module: true, format: { ascii_only: true }, maxWorkers: 1 })],
  },
})

export const ast = [bundle('ast', [resolveOnDemand]), bundle('ast-browser', [])]
