// DSH 0.2 cannot be installed for tests. These fakes have its services' shapes, on a real Cordis context.
import { Context } from '@deepseek-ai/cordis'
import { onTestFinished } from 'vitest'

export const agent = { id: 'session-1', session: { header: { cwd: '/started/here' } } }

export function hostWith(services: Record<string, object>) {
  const ctx = new Context()
  for (const [name, service] of Object.entries(services)) ctx.provide(name, service)
  onTestFinished(() => ctx.fiber.dispose())
  return ctx
}

export function fakeTools() {
  const guards = new Set<(exec: object) => string | undefined>()
  return {
    guard(guard) {
      guards.add(guard)
      return () => guards.delete(guard)
    },
    denialOf: (exec: object) => [...guards].map((guard) => guard(exec)).find(Boolean),
  }
}

/** Has no `register` and no `get`. */
export function fakeSettings(preference?: string) {
  const pages = new Map<object, object>()
  return {
    pages,
    describe: () => [{ ns: 'locale', value: { preference } }],
    configure(options, fiber) {
      pages.set(fiber, options)
      return () => pages.delete(fiber)
    },
  }
}

export const settled = () => new Promise(setImmediate)
