import type { EffectSummary, Model, ProgramRun } from '../programs/model.ts'
import { hasGap } from '../template.ts'
import { runManager } from './package-managers.ts'
import { runAll, runByNode, runConcurrently, runInWorkspaces } from './task-runners.ts'

interface ScriptRunner {
  readonly follow: (run: ProgramRun) => void
  /** False when its arguments show that it runs no script. */
  readonly mayRun?: (...args: Parameters<EffectSummary>) => boolean
}

/** The programs that run the scripts of a package.json. */
export const SCRIPT_RUNNERS: Readonly<Record<string, ScriptRunner>> = {
  npm: { follow: runManager },
  pnpm: { follow: runManager },
  yarn: { follow: runManager },
  bun: { follow: runManager },
  'npm-run-all': { follow: runAll },
  'run-s': { follow: runAll },
  'run-p': { follow: runAll },
  concurrently: { follow: runConcurrently },
  turbo: { follow: runInWorkspaces },
  lerna: { follow: runInWorkspaces },
  node: { follow: runByNode, mayRun: ([first = '']) => first === '--run' || hasGap(first) },
}

/** Adds the running of scripts to what else is `known` of a program, such as `pnpm exec`. */
export function withPackageScripts(
  { follow, mayRun }: ScriptRunner,
  known: { readonly model: Model | undefined; readonly effects: EffectSummary | undefined } | undefined,
): { model: Model; effects: EffectSummary } {
  return {
    model(run) {
      const outcome = known?.model ? known.model(run) : 'unmodelled'
      if (outcome === 'unmodelled' && run.shell.options.scripts) follow(run)
      return outcome
    },
    effects(args) {
      const others = known?.effects ? known.effects(args) : {}
      return others && { ...others, opensScript: mayRun?.(args) ?? true }
    },
  }
}
