import { Core, provideCore, type TextWriter } from './core.ts'

const writeByUnit: TextWriter = (memory) => {
  const units = new Uint16Array(memory)
  return (text, address) => {
    for (let from = 0, to = address / 2; from < text.length; from++, to++) units[to] = text.charCodeAt(from)
  }
}

/**
 * Loads the parser, after which `parse` is synchronous.
 * @param source `dsh-gitkeel/core.wasm`, as its bytes or its address. By default it is fetched from beside this module.
 */
export async function loadParser(
  source: BufferSource | URL | string = new URL('../../wasm/core.wasm', import.meta.url),
): Promise<void> {
  const binary = typeof source === 'string' || source instanceof URL ? await download(source) : source
  const { instance } = await WebAssembly.instantiate(binary)
  provideCore(() => new Core(instance, writeByUnit))
}

async function download(address: URL | string): Promise<ArrayBuffer> {
  const response = await fetch(address)
  if (!response.ok) throw new Error(`Could not load the Bash parser from ${address}: HTTP ${response.status}`)
  return response.arrayBuffer()
}
