/// <reference lib="es2024.promise" />
// Boots a world's profile in this process, as each host's own launcher does but without its signal handlers.
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { boot } from '@deepseek-ai/dsh-app-boot'
import type { World } from '../host-world.ts'
import { npmHost, unpackedHost, type HostVersion } from './versions.ts'

export type Patches = NonNullable<Parameters<typeof boot>[2]>

const anchorOf = (host: HostVersion) => join(host === '0.1' ? npmHost : unpackedHost(), 'package.json')

/** Loads one of a host's own packages, such as `dsh-llm`. The wheel has no typings. */
export const hostModule = (host: HostVersion, name: string) => createRequire(anchorOf(host))(`@deepseek-ai/${name}`)

export const disable = (...ids: string[]): Patches => ids.map((id) => ({ id, disabled: true }))

function bootNpmHost(world: World, root: string, patches: Patches): Promise<Context> {
  const launcher = hostModule('0.1', 'dsh-app-boot')
  launcher.healProfilesModuleFallback(anchorOf('0.1'))
  const { layers } = launcher.loadProfile('dsh', world.profileName, anchorOf('0.1'))
  const bundled = layers.flatMap((layer: { patches: Patches }) => layer.patches)
  return launcher.boot('dsh', root, [...bundled, ...disable('hmr', 'session-telemetry-otel'), ...patches])
}

async function bootWheel(world: World, root: string, overlays: Patches): Promise<Context> {
  const launcher = hostModule('0.2', 'dsh-app-boot')
  const installAnchor = anchorOf('0.2')
  const profile = launcher.loadProfile('dsh', world.profileName, installAnchor)
  const resolution = await launcher.createRuntimeResolution({ installAnchor, profile })
  const context = {
    name: world.profileName,
    dir: profile.dir,
    patchPath: profile.patchPath,
    startedBundles: profile.layers.map((layer: { packageName: string }) => layer.packageName),
    cwd: world.repo,
    home: world.home,
    telemetryDisabledEnv: '1',
    installAnchor,
    overlays,
  }
  const ready = Promise.withResolvers<void>()
  const ctx = await launcher.boot('dsh', root, launcher.readProfilePatches('dsh', context), async (host: Context) => {
    host.provide('profileContext', context)
    await host.plugin(launcher.PluginPackages, { resolution })
    hostModule('0.2', 'dsh-cmdline').provideCmdline(host, {
      args: ['--host', '127.0.0.1', '--port', '0', '--no-open'],
      exit() {},
      ready: { onReady: (listener: () => void) => (void ready.promise.then(listener), () => {}) },
    })
  })
  ready.resolve()
  return ctx
}

/** The host reads `process.env`, so this changes it: run one host at a time. */
export function bootHost(world: World, patches: Patches): Promise<Context> {
  Object.assign(process.env, world.env)
  const root = join(world.profile, 'cordis.yml')
  writeFileSync(root, '[]\n')
  const idle = world.profileName === 'headless' ? disable('headless-startup', 'headless-runner') : []
  return (world.host === '0.1' ? bootNpmHost : bootWheel)(world, root, [...idle, ...patches])
}
