import { ast } from './scripts/bundles/ast.mjs'
import { bins } from './scripts/bundles/bins.mjs'
import { client } from './scripts/bundles/client.mjs'
import { library } from './scripts/bundles/library.mjs'

export default [library, ...ast, ...bins, client]
