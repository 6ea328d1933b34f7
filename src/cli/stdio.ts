// Plain system calls, since `process.stdin` and `process.stdout` each take 2 ms to load their streams.
import { readSync, writeSync } from 'node:fs'

const CHUNK_BYTES = 64 * 1024

export function readStdin(): string {
  const chunks: Buffer[] = []
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
  for (let length; (length = whenReady(() => readSync(0, buffer))) > 0;)
    chunks.push(Buffer.from(buffer.subarray(0, length)))
  return new TextDecoder().decode(Buffer.concat(chunks))
}

/** A terminal hands over one line at each read. */
export function readLine(): string {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
  const length = whenReady(() => readSync(0, buffer))
  return buffer.toString('utf8', 0, length).trim()
}

/** Returns whether all of it was written: the reader may have left. */
export function writeAll(descriptor: 1 | 2, text: string): boolean {
  const bytes = Buffer.from(text)
  try {
    for (let written = 0; written < bytes.length;) written += whenReady(() => writeSync(descriptor, bytes, written))
    return true
  } catch {
    return false
  }
}

/** A parent may hand over a pipe that does not block, and Windows reports the end of one as an error. */
function whenReady(transfer: () => number): number {
  while (true) {
    try {
      return transfer()
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      if (code === 'EOF') return 0
      if (code !== 'EAGAIN') throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)
    }
  }
}
