import { dirname, join } from 'node:path'
import { vi } from 'vitest'
import { snapshotBefore } from '../../src/undo/before-command.ts'
import { applyUndo, findUndo, listUndos } from '../../src/undo/undo.ts'
import { createRepository, gitEnvironment } from '../support/repository.ts'

for (const [name, value] of Object.entries(gitEnvironment)) vi.stubEnv(name, value)

const FILES = {
  'a.txt': 'alpha one\n',
  'b.txt': 'beta two\n',
  'src/c.txt': 'gamma three\n',
  '.gitignore': 'dist\n',
}

/** A pushed repository in which `setup` has run, and an agent whose commands are each preceded by a snapshot. */
export function project(setup = '') {
  const repository = createRepository(FILES)
  repository.sh(
    `git init -q --bare ../origin.git; git remote add origin "$PWD/../origin.git"; git push -qu origin main\n${setup}`,
  )
  const storeFolder = join(dirname(repository.path), 'store')
  const place = { cwd: repository.path, storeFolder }
  const snapshot = (command: string) => snapshotBefore({ ...place, command, source: 'test' })
  return {
    ...repository,
    ...place,
    snapshot,
    agent(command: string) {
      const result = snapshot(command)
      if (result?.errors[0]) throw result.errors[0]
      repository.sh(`set +e; ${command}\ntrue`)
      return result?.id
    },
    find: (...operands: string[]) => findUndo({ ...place, operands }),
    list: () => listUndos(place).map(([{ cause }]) => cause.command),
    undo(...operands: string[]) {
      const found = findUndo({ ...place, operands })
      return found && applyUndo({ ...place, operands }, found)
    },
    /** Each file with its mode and content, and what is staged. */
    picture: () =>
      repository.sh(`find . -name .git -prune -o ! -type d -printf '%p %m %l\\n' | sort
        find . -name .git -prune -o -type f -exec cksum {} + | sort; git ls-files --stage`),
  }
}
