// scripts/bundles/client.mjs turns these files into modules, since the host serves one script and nothing else.

declare module '*.css' {
  const text: string
  export default text
}

declare module '*.wasm' {
  const gzippedBase64: string
  export default gzippedBase64
}
