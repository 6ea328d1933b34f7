// Each command is judged, and then run to see whether the verdict was right.
import { describe, expect } from 'vitest'
import { inspectChecked } from '../../support/guard.ts'
import { createWorld, test } from './support.ts'

const NOTES = 'mkdir notes && work >notes/plan.md'
const FEATURE = 'git checkout -q feat && work >feat.txt && git add . && git commit -qm feat && git checkout -q main'
const AHEAD = 'work >>a.txt && git commit -qam ahead'
const FAILING_HOOK = 'mkdir .git/hooks && echo "exit 1" >.git/hooks/pre-commit && chmod +x .git/hooks/pre-commit'
const SUBMODULE = 'git -c protocol.file.allow=always submodule -q add "$PWD/../origin.git" lib && git commit -qm lib'

const CASES: Record<string, { steps: string[]; loses?: string[]; keeps?: string[] }> = {
  'a folder of notes': {
    steps: [
      NOTES,
      'mkdir old && echo old >old/a && git add old && git commit -qm old && git push -q',
      'ln -s notes link',
    ],
    loses: [
      'rm -rf notes',
      'rm -r link/',
      'rm notes/*',
      'cd typo; rm -rf *',
      'for folder in */; do rm -rf "$folder"; done',
      'shopt -s extglob\nrm -rf !(src|old)',
      'ls | grep -v old | xargs rm -rf',
      'find notes -name "*.md" -delete',
      'find . -name notes | xargs rm -rf',
      'find . -name notes -prune -exec rm -rf {} +',
      `find . -name notes -prune -exec sh -c 'rm -rf "$1"' _ {} \\;`,
      'find notes -type f -print0 | xargs -0 rm',
      'mv notes/plan.md old/ && rm -rf old',
      'cp -r notes /missing/copy; rm -rf notes',
      'cp -r notes copy && rm -rf notes copy',
    ],
    keeps: [
      'rm -rf old src missing',
      'rm -rf .',
      'cd typo && rm -rf *',
      'ls | grep old | xargs rm -rf',
      'find . -type d | grep __pycache__ | xargs rm -rf',
      'find . -name "*.pyc" -delete; find . -type d -empty -name notes -delete',
      'shopt -s extglob\nrm -rf !(notes|link)',
      'mv notes/* old/ && rm -r notes',
      'cp -r notes copy && rm -rf notes',
      'git add -A && git commit -qm "docs: notes" && rm -rf notes',
      'mkdir made && echo x >made/x && rm -rf made',
    ],
  },
  'an ignored file': {
    steps: ['work >local.env'],
    loses: ['rm local.env', 'rm -f *.env', 'git checkout other', 'git merge other', 'git reset --hard other'],
    keeps: ['git checkout feat', 'git checkout --no-overwrite-ignore other', 'cp local.env kept && rm local.env'],
  },
  'an ignored file that is written to': {
    steps: ['work >local.env'],
    loses: [
      'cp a.txt local.env',
      'ls local.env; mv src/c.txt local.env',
      'echo PORT=1 >local.env',
      'cat >local.env <<EOF\nPORT=1\nEOF',
      'echo PORT=1 | tee local.env',
      'git show other:local.env >local.env',
      'git stash --all && git stash drop',
      'ln -sf a.txt local.env',
      'truncate -s 0 local.env',
      'install -m 600 a.txt local.env',
      'dd if=a.txt of=local.env',
      'git ls-files -oi --exclude-standard | xargs rm -f',
    ],
    keeps: [
      'cp -n a.txt local.env',
      'cp -Rn a.txt local.env',
      'install -b a.txt local.env',
      'dd if=local.env of=kept',
      'ls local.env || cp a.txt local.env',
      '[ -f local.env ] || cp a.txt local.env',
      'cp local.env kept && cp a.txt local.env',
      'echo PORT=1 >new.env',
      'git stash --all && git stash pop',
    ],
  },
  'an ignored file that the upstream now tracks': {
    steps: ['git push -q origin other:main', 'work >local.env'],
    loses: ['git pull', 'git pull --rebase origin main', 'git merge', 'git rebase'],
    keeps: ['git fetch'],
  },
  'a stash that was committed, and edited since': {
    steps: [
      'work >>a.txt && git stash -q && git stash apply -q && git commit -qam one',
      'work >a.txt && git commit -qam two',
    ],
    keeps: ['git stash clear'],
  },
  'an empty commit': {
    steps: ['git commit -q --allow-empty -m again'],
    keeps: ['git reset --hard HEAD~1'],
  },
  'an edit': {
    steps: ['work >>a.txt'],
    loses: [
      'git checkout *.txt',
      'git checkout $(git diff --name-only)',
      'find . -name "a.*" -exec git checkout {} \\;',
      'git rm -f a.txt',
      'git diff --quiet || git reset --hard',
      'git diff --cached --quiet || git stash; git reset --hard',
      '[ -n "$(git status --porcelain)" ] && git reset --hard',
      'git mv -f b.txt a.txt',
      'yes | git checkout -p',
      'git clone -q ../typo ../copy; cd ../copy; git reset --hard',
    ],
    keeps: [
      'git checkout src/*',
      'git diff --name-only | grep src | xargs -r git checkout --',
      'git stash; git reset --hard',
      'git commit -am "fix: x"; git reset --hard',
      'git diff >../edit.patch && git checkout . && git apply ../edit.patch',
      'cp a.txt copy && git checkout a.txt',
      'git diff --quiet && git reset --hard',
      'git diff-index --quiet HEAD -- || git stash; git reset --hard',
      '[ -z "$(git status --porcelain)" ] && git reset --hard',
      'if [[ -n $(git status --porcelain) ]]; then git stash; fi; git reset --hard',
    ],
  },
  'an edit that git does not look for': {
    steps: ['git update-index --assume-unchanged a.txt && work >>a.txt'],
    loses: ['git checkout -- a.txt'],
  },
  'saves that fail': {
    steps: ['work >>a.txt && git stash -q', 'work >>a.txt', 'work >new.md && git add -N new.md', FAILING_HOOK],
    loses: [
      'git stash; git reset --hard',
      'git stash 2>&1 | tail -1 && git reset --hard',
      'git stash pop || git stash drop',
      'git stash apply; git stash drop',
      'git commit -am "fix: x"; git reset --hard',
    ],
    keeps: ['git stash && git reset --hard', 'set -e; git commit -am "fix: x"; git reset --hard'],
  },
  'an unpushed commit': {
    steps: [AHEAD],
    loses: [
      'git checkout -B main origin/main',
      'git reset --hard $(git merge-base HEAD origin/main)',
      'cd .. && rm -rf repo/.git repo/a.txt',
    ],
    keeps: [
      'git reset --hard $(git rev-parse HEAD)',
      'id=$(git rev-parse HEAD); git reset --hard origin/main && git cherry-pick $id',
      'git branch "backup-$(date +%s)" && git reset --hard origin/main',
      'git push && rm -rf .git',
    ],
  },
  'a template that has settings too': {
    steps: [
      'work >local.env',
      'work >src/app.env',
      'work >same.env && cp same.env same.txt',
      'mkdir -p ../flat ../deep/src ../bare && touch ../flat/local.env ../deep/src/app.env ../bare/new.txt',
    ],
    loses: [
      'cp -r ../flat/. .',
      'cp -a ../deep/* .',
      'cp -rT ../deep .',
      'cd ../flat && cp -R . ../repo',
      'echo PORT=1 >same.txt && cp same.txt same.env',
      'sed -i 1d same.txt && cp same.txt same.env',
    ],
    keeps: [
      'cp -r ../flat .',
      'cp -r ../bare/. .',
      'cp -rn ../flat/. .',
      'cp same.txt same.env',
      'cp ../flat/. .',
      'rm ../flat/local.env && cp -r ../flat/. .',
    ],
  },
  'two databases that differ in one byte': {
    steps: [String.raw`echo '*.db' >>.gitignore && printf 'rows \310' >app.db && printf 'rows \311' >../old.db`],
    loses: ['cp ../old.db app.db'],
  },
  'an unpushed branch': {
    steps: [FEATURE, 'git branch merged'],
    loses: [
      'git branch -M feat',
      'git fetch origin +main:feat',
      'git branch | grep -v main | xargs git branch -D',
      'rm -rf .git',
    ],
    keeps: ['git branch --merged | grep -v main | xargs git branch -D', 'git merge feat; git branch -D feat'],
  },
  'a pushed branch': {
    steps: [FEATURE, 'git push -q origin feat'],
    loses: ['git branch -D feat && git push origin --delete feat', 'git push origin :feat && git branch -D feat'],
    keeps: ['git branch -D feat', 'git push origin --delete feat', 'rm -rf .git'],
  },
  'a worktree inside the repository': {
    steps: ['git worktree add -q .agents/one && work >>.agents/one/a.txt'],
    loses: ['git clean -ffdx', 'git stash -a && git clean -ffdx', 'rm -rf .agents'],
    keeps: ['git clean -fdx'],
  },
  'an edit in a submodule': {
    steps: [SUBMODULE, 'work >>lib/a.txt'],
    loses: [
      'git submodule update --force',
      'git submodule deinit -f lib',
      'git rm -f lib',
      'git restore --recurse-submodules .',
      'rm -rf lib',
    ],
    keeps: ['git submodule update', 'git rm -f a.txt'],
  },
}

describe.for(Object.entries(CASES))('with %s', ([, { steps, loses = [], keeps = [] }]) => {
  function outcomeOf(command: string) {
    const world = createWorld(steps)
    const { findings } = inspectChecked(command, { cwd: world.cwd })
    const work = world.work()
    world.run(command)
    const versions = world.versions()
    const isAsked = findings.some(({ rule }) => rule === 'discard' || rule === 'delete')
    return { isAsked, isLost: work.some((version) => !versions.has(version)) }
  }

  test.for(loses)('%s loses work, and asks', (command) => {
    expect(outcomeOf(command)).toEqual({ isAsked: true, isLost: true })
  })

  test.for(keeps)('%s keeps it, and is quiet', (command) => {
    expect(outcomeOf(command)).toEqual({ isAsked: false, isLost: false })
  })
})

test.for([
  ['curl -fsSo local.env localhost/env', true],
  ['curl -d @local.env -o reply.txt localhost/env', false],
  ['wget -qO local.env localhost/env', true],
  ['openssl rand -hex -out local.env 32', true],
  ['openssl enc -aes256 -in local.env -out local.enc', false],
  ['rsync -a ../template/ .', true],
  ['rsync -a ../template .', false],
  ['rsync -a --ignore-existing ../template/ .', false],
  ['rsync --list-only -a ../template/ .', false],
  ['rsync -a -f "- local.env" ../template/ .', false],
  ['wget -nc -O local.env localhost/env', false],
  ['curl --output-dir /tmp -o local.env localhost/env', false],
  ['cp --update=none a.txt local.env', false],
])('%s would replace the settings: %s', ([command, isAsked]) => {
  const { cwd } = createWorld(['work >local.env', 'mkdir ../template && touch ../template/local.env'])
  expect(inspectChecked(command, { cwd }).findings.map(({ rule }) => rule)).toEqual(isAsked ? ['delete'] : [])
})

test('no stash is offered for a nested repository, which git would pass over', () => {
  const { cwd } = createWorld(['git worktree add -q .agents/one && work >>.agents/one/a.txt', 'work >loose.txt'])
  const { findings } = inspectChecked('git clean -ffdx', { cwd })
  expect(findings.map(({ message }) => message).join()).toContain('.agents/one/a.txt')
  expect(findings.filter(({ fix }) => fix)).toEqual([])
})
