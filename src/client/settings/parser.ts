import packedCore from '../../../wasm/core.wasm'
import { loadParser } from '../../syntax/load-browser.ts'

async function unpackAndLoad(): Promise<void> {
  const gzipped = Uint8Array.from(atob(packedCore), (byte) => byte.charCodeAt(0))
  const bytes = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream('gzip'))
  await loadParser(await new Response(bytes).arrayBuffer())
}

let loading: Promise<void> | undefined

/** Loads the parser when the page is first opened, not when the app starts. */
export const parserReady = (): Promise<void> => (loading ??= unpackAndLoad())
