import './syntax/load-node.ts'

export * from './ast-exports.ts'
