// Imported by the tests that poll, so that they wait a hundredth as long between polls.
import { vi } from 'vitest'

vi.mock('../../src/github/pause.ts', async (original) => {
  const { pause } = await original()
  return { pause: (ms, signal) => pause(ms / 100, signal) }
})
