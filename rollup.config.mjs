import { ast } from './scripts/bundles/ast.mjs'
import { client } from './scripts/bundles/client.mjs'
import { hook } from './scripts/bundles/hook.mjs'
import { library } from './scripts/bundles/library.mjs'

export default [library, ...ast, hook, client]
