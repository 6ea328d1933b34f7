export type * from './syntax/nodes/index.ts'
export { quote } from './syntax/quote.ts'
export { literalOf, partsOf } from './syntax/words.ts'
