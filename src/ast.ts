import './syntax/load-node.ts'

export * from './analysis/index.ts'
export * from './syntax/index.ts'
export { locator, type Position } from './text/position.ts'
export type { Span } from './text/span.ts'
