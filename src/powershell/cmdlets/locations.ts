import { parameterSpecs, valuesOf } from '../run/binding.ts'
import { joinPaths, leafOf, parentOf, pathOf, providerOf } from '../run/paths.ts'
import { startProgram } from '../run/programs.ts'
import type { Cmdlet, CmdletRun } from './cmdlet.ts'

const LOCATION = parameterSpecs('path', 'literalpath=pspath=lp stackname', 'passthru')

const changing = (program: string) => (cmdlet: CmdletRun) => {
  const { session, use } = cmdlet
  const written = cmdlet.text('literalpath') ?? cmdlet.text('path') ?? (use.input && session.text(use.input[0]))
  const path = written ?? (program === 'cd' ? '~' : '.')
  // `Set-Location $null` fails, and a drive such as `HKLM:` leaves programs in the folder that they were in.
  if (path === '' || providerOf(path)) return
  const { shell } = session
  const { descriptors } = shell
  shell.connect(1, undefined)
  startProgram(shell, program === 'popd' ? [program] : [program, pathOf(shell, path)], use)
  shell.descriptors = descriptors
}

export const LOCATION_CMDLETS: readonly Cmdlet[] = [
  { names: 'set-location cd chdir sl', effect: 'session', parameters: LOCATION, run: changing('cd') },
  { names: 'push-location pushd', effect: 'session', parameters: LOCATION, run: changing('pushd') },
  { names: 'pop-location popd', effect: 'session', parameters: LOCATION, run: changing('popd') },
  {
    names: 'cd..',
    effect: 'session',
    run: ({ session, use }) => startProgram(session.shell, ['cd', '..'], use),
  },
  {
    names: 'get-location gl pwd',
    effect: 'none',
    run: ({ session }) => session.emit({ kind: 'file', text: session.shell.cwd }),
  },
  {
    names: 'join-path',
    effect: 'none',
    parameters: parameterSpecs('path childpath additionalchildpath', '', 'resolve'),
    run(cmdlet) {
      const { session, bound } = cmdlet
      const more = valuesOf(bound.rest).map((each) => session.text(each))
      const children = [...cmdlet.texts('childpath'), ...cmdlet.texts('additionalchildpath'), ...more]
      session.emit(cmdlet.input('path').map((path) => joinPaths([session.text(path), ...children])))
    },
  },
  {
    names: 'split-path',
    effect: 'none',
    parameters: parameterSpecs('path=literalpath', '', 'parent leaf resolve'),
    run(cmdlet) {
      const { session, bound } = cmdlet
      const part = cmdlet.has('leaf') ? leafOf : parentOf
      session.emit(
        bound.rest.length > 0 ? session.unknown() : cmdlet.input('path').map((path) => part(session.text(path))),
      )
    },
  },
]
