export * from './ast-exports.ts'
export { loadParser } from './syntax/load-browser.ts'
