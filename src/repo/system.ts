// Small questions to the operating system that the GitHub tools and the review both ask.
import { isAbsolute, relative, sep } from 'node:path'

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? ''

export function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

/** `path` relative to `root` with `/` between folders: empty for the root itself, and undefined outside it. */
export function pathInside(root: string, path: string): string | undefined {
  const steps = relative(root, path)
  return isAbsolute(steps) || steps.split(sep)[0] === '..' ? undefined : steps.replaceAll(sep, '/')
}
