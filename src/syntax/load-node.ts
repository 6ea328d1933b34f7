// Importing this file makes `parse` work on Node.
import { Core, provideCore, type TextWriter } from './core.ts'

const writeWithBuffer: TextWriter = (memory) => {
  const bytes = Buffer.from(memory)
  return (text, address) => bytes.write(text, address, 'utf16le')
}

provideCore(() => {
  // Importing node:fs as an ES module would load its streams and promises too, which takes longer than all of this.
  const binary = process.getBuiltinModule('node:fs').readFileSync(new URL('../../wasm/core.wasm', import.meta.url))
  return new Core(new WebAssembly.Instance(new WebAssembly.Module(binary)), writeWithBuffer)
})
