/** Ends a switch over a closed union, so that a new member breaks the build wherever it is not handled. */
export function assertNever(value: never): never {
  throw new TypeError(`Unexpected value: ${JSON.stringify(value)}`)
}
