import { expect, test } from 'vitest'
import { encodingHint } from '../../src/git-bash/encoding.ts'

test.for([
  { name: 'UTF-16', bytes: Buffer.from('\uFEFFUbuntu Running\r\n', 'utf16le'), hint: 'UTF-16LE' },
  { name: 'GBK', bytes: Buffer.from('b3c9b9a63a20d2d1d6d5d6b9', 'hex'), hint: 'CP936' },
  { name: 'UTF-8', bytes: Buffer.from('成功: 已终止 🙂') },
  { name: 'UTF-8 cut inside a character', bytes: Buffer.from('🙂成功').subarray(1) },
  { name: 'a list ended by NULs', bytes: Buffer.from('a.ts\0b.ts\0c\0d\0src/e.ts\0f.ts\0g.ts\0') },
  { name: 'nothing', bytes: Buffer.alloc(0) },
])('$name gives the hint $hint', ({ bytes, hint }) => {
  expect(/iconv -f (\S+)/.exec(encodingHint(bytes.toString())?.en ?? '')?.[1]).toBe(hint)
})
