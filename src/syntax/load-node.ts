// Importing this file makes `parse` work on Node.
import { Core, provideCore, type TextWriter } from './core.ts'

const writeWithBuffer: TextWriter = (memory) => {
  // What `write(text, address, 'utf16le')` calls, once it has checked arguments that the core has already made fit.
  const bytes = Buffer.from(memory) as Buffer & { ucs2Write(text: string, offset: number): number }
  return (text, address) => bytes.ucs2Write(text, address)
}

provideCore(() => {
  // Importing node:fs as an ES module would load its streams and promises too, which takes longer than all of this.
  const binary = process.getBuiltinModule('node:fs').readFileSync(new URL('../../wasm/core.wasm', import.meta.url))
  return new Core(new WebAssembly.Instance(new WebAssembly.Module(binary)), writeWithBuffer)
})
