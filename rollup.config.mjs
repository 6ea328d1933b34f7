import { existsSync } from 'node:fs'
import { library } from './scripts/bundles/library.mjs'

const others = ['hook', 'client'].filter((name) => existsSync(`scripts/bundles/${name}.mjs`))

export default [
  library,
  ...(await Promise.all(others.map(async (name) => (await import(`./scripts/bundles/${name}.mjs`))[name]))),
]
