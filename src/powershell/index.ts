// All that the rest of the project uses of PowerShell. The hook loads it only for a command that needs it.
import type { Models } from '../analysis/programs/model.ts'
import { cmd } from './programs/cmd.ts'
import { pwsh } from './programs/pwsh.ts'
import { robocopy } from './programs/robocopy.ts'

export { mangledInPowerShell } from './mangling.ts'
export { inSequence, quotePowerShell } from './quote.ts'
export { isReadOnlyPowerShell } from './read-only.ts'
export { resolvePowerShell } from './resolve.ts'

export const WINDOWS_SHELL_MODELS: Models = { cmd, pwsh, powershell: pwsh, robocopy }
