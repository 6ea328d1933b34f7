import { Core, provideCore } from './core.ts'

/**
 * Loads the parser, after which `parse` is synchronous.
 * @param source `dsh-gitkeel/core.wasm`, as its bytes or its address. By default it is fetched from beside this module.
 */
export async function loadParser(
  source: BufferSource | URL | string = new URL('../../wasm/core.wasm', import.meta.url),
): Promise<void> {
  const binary = typeof source === 'string' || source instanceof URL ? await download(source) : source
  const { instance } = await WebAssembly.instantiate(binary)
  provideCore(() => new Core(instance))
}

async function download(address: URL | string): Promise<ArrayBuffer> {
  const response = await fetch(address)
  if (!response.ok) throw new Error(`Could not load the Bash parser from ${address}: HTTP ${response.status}`)
  return response.arrayBuffer()
}
