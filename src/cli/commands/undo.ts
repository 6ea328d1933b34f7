import {
  BRING_BACK,
  describeList,
  describeNothing,
  describeOutcome,
  describeUndo,
  undoAsJson,
} from '../../undo/describe.ts'
import { applyUndo, findUndo, forgetSnapshots, listUndos, type UndoRequest } from '../../undo/undo.ts'
import { confirm } from '../confirm.ts'
import { folderFrom } from '../input.ts'
import { count, type ExitCode, locale, print, printJson, say } from '../output.ts'

export interface UndoOptions {
  readonly cwd?: string
  readonly list?: boolean
  readonly forget?: boolean
  readonly yes?: boolean
  readonly dryRun?: boolean
  readonly json?: boolean
}

export function undo(operands: readonly string[], options: UndoOptions): ExitCode {
  const request = { cwd: folderFrom(options.cwd), operands }
  if (options.list) return list(request, options)
  return options.forget ? forget(request, options) : bringBack(request, options)
}

function list(request: UndoRequest, { json }: UndoOptions): ExitCode {
  const undos = listUndos(request)
  if (json) printJson(undos.map(undoAsJson))
  else print(undos.length > 0 ? describeList(undos, locale) : describeNothing(request, locale))
  return 0
}

function bringBack(request: UndoRequest, options: UndoOptions): ExitCode {
  const { json, dryRun } = options
  const found = findUndo(request)
  if (!json) print(found ? describeUndo(found, request.cwd, locale) : describeNothing(request, locale))
  const outcome = found && !dryRun && confirm(BRING_BACK, options) ? applyUndo(request, found) : undefined
  const problems = outcome?.problems.map(say) ?? []
  if (json)
    printJson({ undo: found ? undoAsJson(outcome?.undo ?? found) : null, applied: outcome?.id ?? null, problems })
  else if (outcome) print(describeOutcome(outcome, 'gitkeel undo', locale))
  if (problems.length > 0) return 2
  return outcome || (found && dryRun) ? 0 : 1
}

function forget(request: UndoRequest, options: UndoOptions): ExitCode {
  const found = forgetSnapshots(request, { dryRun: true })
  const question = { en: `Remove ${count(found, 'snapshot')} for good?`, zh: `要永久删除 ${found} 个快照吗？` }
  if (found > 0 && !options.dryRun && !confirm(question, options)) return 1
  const snapshots = forgetSnapshots(request, options)
  const done = options.dryRun
    ? { en: `Would remove ${count(snapshots, 'snapshot')}.`, zh: `将删除 ${snapshots} 个快照。` }
    : { en: `Removed ${count(snapshots, 'snapshot')}.`, zh: `已删除 ${snapshots} 个快照。` }
  if (options.json) printJson({ snapshots, removed: !options.dryRun })
  else print(say(done))
  return 0
}
