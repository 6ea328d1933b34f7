import { hashOf } from '../repo/digest.ts'
import { linkStatOf } from '../repo/files.ts'
import { runGitSync } from '../repo/git.ts'
import { writeThenRename } from '../repo/replace-file.ts'
import { Failure, messageOf } from '../text/failure.ts'
import type { Message } from '../text/message.ts'
import type { LostWork } from './losses.ts'
import type { LostFile } from './placer.ts'
import { MODES, type SavedStash } from './snapshot.ts'
import { WorkTree } from './work-tree.ts'

const fs = process.getBuiltinModule('node:fs')
const { dirname } = process.getBuiltinModule('node:path')

/** Brings back all that it can, and returns what went wrong with the rest. */
export function restore(loss: LostWork): Message[] {
  const problems: Message[] = []
  function attempt(name: string, action: () => void): void {
    try {
      action()
    } catch (error) {
      const cause = messageOf(error)
      problems.push({ en: `Could not bring back ${name}: ${cause.en}`, zh: `无法恢复 ${name}：${cause.zh}` })
    }
  }

  for (const file of loss.files) if (file.place === 'work') attempt(file.path, () => writeFile(file, loss))
  const staged = loss.files.filter(({ place }) => place === 'staged')
  if (staged.length > 0) attempt(staged.map(({ path }) => path).join(', '), () => stage(staged, loss))
  for (const { id, target } of loss.tips) {
    attempt(target, () => treeWith(id, loss).git(['update-ref', '-m', 'gitkeel undo', `refs/heads/${target}`, id, '']))
  }
  for (const stash of loss.stashes) attempt(stash.subject, () => storeStash(stash, treeWith(stash.id, loss)))
  return problems
}

function contentOf(id: string, { present }: LostWork): Buffer {
  const content = present.store.get(id)
  if (content) return content
  throw new Failure({ en: 'its copy is damaged or has expired.', zh: '其副本已损坏或已过期。' })
}

function writeFile({ target, version, obstacle }: LostFile, loss: LostWork): void {
  const path = `${loss.state.root}/${target}`
  if (!version) return fs.rmSync(path)
  const content = contentOf(version.id, loss)
  if (obstacle && !linkStatOf(`${loss.state.root}/${obstacle}`)?.isDirectory())
    fs.rmSync(`${loss.state.root}/${obstacle}`)
  fs.mkdirSync(dirname(path), { recursive: true })
  const draft = `${dirname(path)}/.gitkeel-${process.pid}`
  if (version.mode === MODES.link) {
    fs.symlinkSync(content, draft)
    return fs.renameSync(draft, path)
  }
  const { permissions = version.mode === MODES.executable ? 0o755 : 0o644 } = version
  const fill = (descriptor: number) => {
    fs.writeFileSync(descriptor, content)
    fs.fchmodSync(descriptor, permissions)
  }
  writeThenRename(draft, path, fill, permissions)
}

function stage(files: readonly LostFile[], loss: LostWork): void {
  const { tree, store } = loss.present
  const copies = files.map(({ version }) => `${store.objectPath(version!.id)}\n`)
  tree!.git(['hash-object', '-w', '--no-filters', '--stdin-paths'], { input: copies.join('') })
  const entries = files.map(({ path, version }) => `${version!.mode} ${version!.id}\t${path}\0`)
  tree!.git(['update-index', '-z', '--index-info'], { input: entries.join('') })
}

/** The repository, made again if it is gone, and given back the commit from the store if it has lost it. */
function treeWith(commit: string, loss: LostWork): WorkTree {
  const { root, tips } = loss.state
  if (!WorkTree.at(root)) {
    fs.mkdirSync(root, { recursive: true })
    runGitSync(['init', `--object-format=${hashOf(commit)}`], { cwd: root })
  }
  const tree = WorkTree.at(root)!
  if (!tree.has([commit]))
    for (const pack of tips.packs) tree.git(['index-pack', '--stdin'], { input: contentOf(pack, loss) })
  try {
    tree.git(['rev-list', '--objects', '--quiet', commit, '--not', '--all'])
    return tree
  } catch {
    throw new Failure({
      en: 'it builds on commits that the repository no longer has. Fetch them from the remote, and undo again.',
      zh: '它所依赖的提交已不在仓库中。请先从远程获取，再重新撤销。',
    })
  }
}

function storeStash({ id, subject }: SavedStash, tree: WorkTree): void {
  // An expired log leaves the ref behind, and git logs no entry for a ref that does not move.
  const isUnlogged = tree.git(['for-each-ref', '--format=%(objectname)', 'refs/stash']).includes(id)
  if (isUnlogged) tree.git(['update-ref', '-d', 'refs/stash', id])
  tree.git(['update-ref', '--create-reflog', '-m', subject, 'refs/stash', id])
}
