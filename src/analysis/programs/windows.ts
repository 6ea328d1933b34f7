import type { Model, Models } from './model.ts'

/** The readers of PowerShell and cmd are large, so the caller supplies them, and only once a script needs them. */
const model: Model = (run) => {
  const supplied = run.shell.options.windowsShells?.()[run.call.program!]
  return supplied ? supplied(run) : 'unmodelled'
}

export const WINDOWS_SHELLS: Models = { cmd: model, powershell: model, pwsh: model, robocopy: model }
