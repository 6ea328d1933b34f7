// One command in Git Bash, on the host's process runtime.
import { existsSync } from 'node:fs'
import type {
  SubprocessHandle,
  SubprocessOutputReader,
  SubprocessRuntime,
  SubprocessSpawnSpec,
} from '@deepseek-ai/dsh-subprocess'
import { checkForGitBash, describeRewrites, type GitBashCheck } from '../../git-bash/check.ts'
import { encodingHint } from '../../git-bash/encoding.ts'
import { killTree, processControl } from '../../git-bash/kill.ts'
import { nativeDirectory, type BashProgram, transport } from '../../git-bash/transport.ts'
import type { Locale, Message } from '../../text/message.ts'
import { missingDirectory, stillRunning, treeUnknown } from './wording.ts'

let last: { readonly command: string; readonly check: GitBashCheck } | undefined

/** A command is checked for denials before approval and for rewrites after it. One parse serves both. */
export function checkOnce(command: string): GitBashCheck {
  if (last?.command !== command) last = { command, check: checkForGitBash(command) }
  return last.check
}

/** `spec` is the executor's request to run `bash -c COMMAND`. */
export function spawnGitBash(
  host: SubprocessRuntime,
  { signal, ...spec }: SubprocessSpawnSpec,
  shell: BashProgram,
  locale: () => Locale,
): SubprocessHandle {
  signal?.throwIfAborted()
  const cwd = nativeDirectory(spec.cwd)
  // Node would blame the missing folder on bash.exe.
  if (!existsSync(cwd)) throw new Error(missingDirectory(cwd)[locale()])

  const command = spec.argv.at(-1)!
  const check = checkOnce(command)
  const mended = check.denials.length === 0 && check.rewrites.length > 0
  const { argv, env, shellPid, discard } = transport(mended ? check.command : command, shell)

  let child: SubprocessHandle
  try {
    // The host does not get the signal: its kill must wait until the tree has been listed.
    child = host.spawn({ ...spec, argv, cwd, env: { ...env, ...spec.env } })
  } catch (error) {
    discard()
    throw error
  }

  let killing: Promise<Message | undefined> | undefined
  function terminate(): void {
    killing ??= killTree({ shellPid, terminate: () => child.terminate() }, processControl(shell.path)).then(
      (survivors) => (survivors.length > 0 ? stillRunning(survivors) : undefined),
      treeUnknown,
    )
  }
  signal?.addEventListener('abort', terminate)

  const { stdout, stderr } = child.collected
  const notes: string[] = []
  const done = child.done.finally(async () => {
    signal?.removeEventListener('abort', terminate)
    if (mended) notes.push(describeRewrites(check, locale()))
    const hint = encodingHint(stdout?.readFrom(0).text ?? '') ?? encodingHint(stderr?.readFrom(0).text ?? '')
    for (const note of [hint, await killing]) if (note) notes.push(note[locale()])
    discard()
  })
  return { ...child, collected: { stdout, stderr: stderr && withNotes(stderr, notes) }, done, terminate }
}

/** Reads as if the notes, once there are any, were one more byte at the end of the stream. */
function withNotes(stream: SubprocessOutputReader, notes: readonly string[]): SubprocessOutputReader {
  return {
    readFrom(offset) {
      const read = stream.readFrom(offset)
      if (notes.length === 0) return read
      const separator = read.text === '' || read.text.endsWith('\n') ? '' : '\n'
      const lines = notes.join('\n').replaceAll(/^/gm, '[gitkeel] ')
      const text = offset > read.nextOffset ? '' : `${read.text}${separator}${lines}\n`
      return { ...read, text, nextOffset: read.nextOffset + 1 }
    },
  }
}
