/** Loads a package at its first use, for synchronous code that seldom needs it. */
export const onDemand = (name: string): unknown =>
  process.getBuiltinModule('node:module').createRequire(import.meta.url)(name)
