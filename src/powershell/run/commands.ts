import { cmdletNamed, runCmdlet } from '../cmdlets/index.ts'
import { runNative } from './native.ts'
import { invokeBlock, runScriptFile } from './script-blocks.ts'
import type { PsSession, Use } from './session.ts'
import { is, type PsValue } from './values.ts'

const MAX_ALIAS_HOPS = 8
/** `Microsoft.PowerShell.Management\Remove-Item` */
const MODULE = /^microsoft\.powershell\.\w+\\/

/** Runs what a name means: an alias, a function, a cmdlet, a script or a program, in that order. */
export function call(session: PsSession, target: PsValue, use: Use): void {
  if (is('block', target)) return invokeBlock(session, target, use)
  let name = session.text(target)
  for (let hops = 0; hops < MAX_ALIAS_HOPS; hops++) {
    const cell = session.commands.find(name.toLowerCase())
    const meaning = cell && session.shell.paths.pick(cell)
    if (meaning === undefined) break
    if (typeof meaning !== 'string') return invokeBlock(session, meaning, use)
    name = meaning
  }
  const lowered = name.toLowerCase().replace(MODULE, '')
  const cmdlet = cmdletNamed(lowered)
  if (cmdlet && runCmdlet(session, lowered, cmdlet, use)) return
  if (lowered.endsWith('.ps1') && runScriptFile(session, name, use)) return
  session.hasRunUnseenCode ||= use.dotted === true
  runNative(session, name, use)
}
