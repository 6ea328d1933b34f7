// Small questions to the operating system.

const { isAbsolute, relative, sep } = process.getBuiltinModule('node:path')

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? ''

export function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

export const withSlashes = (path: string): string => path.replaceAll(sep, '/')

/** `path` relative to `root` with `/` between folders: empty for the root itself, and undefined outside it. */
export function pathInside(root: string, path: string): string | undefined {
  const steps = relative(root, path)
  return isAbsolute(steps) || steps.split(sep)[0] === '..' ? undefined : withSlashes(steps)
}

export const homeDirectory = (): string => process.env.HOME ?? process.getBuiltinModule('node:os').homedir()
