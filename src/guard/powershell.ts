// In the hook's bundle this module is replaced by one that loads PowerShell from a file of its own, at the first call.
import * as powerShell from '../powershell/index.ts'

export const loadPowerShell = (): typeof powerShell => powerShell
