// Commands in the shapes that coding agents send, filled in from a fixed seed so that every run times the same text.

let seed = 2027
function pick<Item>(items: readonly Item[]): Item {
  seed = (seed * 48_271) % 2_147_483_647
  return items[seed % items.length]!
}

const several = (make: () => string, counts: readonly number[], between: string): string =>
  Array.from({ length: pick(counts) }, make).join(between)

const name = () => pick(['session', 'router', 'cache', 'billing', 'parser', 'queue', 'auth', 'report', 'worker'])
const folder = () => `${pick(['src', 'packages/core/src', 'internal', '/home/dev/projects/shop/lib'])}/${name()}`
const file = () => `${folder()}/${name()}${pick(['.ts', '.go', '_test.go', '.py', '.md'])}`
const branch = () => `${pick(['feat', 'fix', 'chore'])}/${name()}-${pick(['retry', 'timeout', 'cleanup'])}`
const count = () => pick(['5', '10', '20', '50'])
const subject = () =>
  `${pick(['feat', 'fix', 'refactor', 'docs'])}${pick(['', `(${name()})`])}: ${pick(['handle', 'remove', 'log'])} the ${name()} ${pick(['timeout', 'fallback', '边界情况'])}`
const sentence = () =>
  pick([
    `The ${name()} kept a stale entry after a restart, so the first request always failed.`,
    `- Move \`${name()}Options\` next to its only caller`,
    `- Add a test for the empty ${name()} (it wasn't covered)`,
    `Callers that pass "${name()}" no longer need to check the result themselves.`,
    '',
  ])
const prose = () => several(sentence, [2, 4, 7, 12], '\n')
const code = () =>
  several(
    () => pick([`import ${name()}`, `for row in ${name()}.rows():`, `    print(f"{row['id']}: {len(row)}")`, '']),
    [5, 12, 40],
    '\n',
  )

const short = [
  () => `git ${pick(['status', 'diff', 'diff --stat', 'stash', 'fetch origin', 'branch --show-current'])}`,
  () => `git log --oneline -${count()}`,
  () => `git add ${file()}`,
  () => `git push -u origin ${branch()}`,
  () => `ls -la ${folder()}`,
  () => `cat ${file()}`,
  () => `${pick(['npm', 'bun', 'pnpm'])} run ${pick(['test', 'lint', 'build'])} 2>&1`,
  () => `gh pr view ${count()} --json title,state`,
]

const longer = [
  () => `cd ${folder()} && go test ./... -run 'Test${name()}' 2>&1 | tail -${count()}`,
  () => `grep -rn "${name()}\\|${name()}" ${folder()} --include="*.ts" | grep -v node_modules | head -${count()}`,
  () => `find ${folder()} -name '*.go' -type f -exec wc -l {} + 2>/dev/null || echo "nothing in ${name()}"`,
  () => `git add ${several(file, [1, 2, 4], ' ')} && git commit -m "${subject()}" && git status --short`,
  () => `git diff $(git merge-base HEAD main)..HEAD -- ${file()} | sed -n '1,${count()}p'`,
  () => `for f in ${folder()}/*.ts; do echo "== $f =="; head -${count()} "$f"; done`,
  () => `CI=1 LOG_LEVEL=debug npx vitest run ${file()} >/tmp/out.log 2>&1; echo "exit: $?"`,
  () => `# Look for the ${name()}\nif [ -f ${file()} ]; then jq -r '.items[] | .name' ${file()}; else echo missing; fi`,
]

const heredoc = [
  () => `git commit -m "$(cat <<'EOF'\n${subject()}\n\n${prose()}\nEOF\n)"`,
  () =>
    `git add ${file()} && git commit -m "$(cat <<'EOF'\n${subject()}\n\n${prose()}\nEOF\n)" && git log --oneline -3`,
  () =>
    `gh pr create --title "${subject()}" --body "$(cat <<'EOF'\n## Summary\n${prose()}\n\n## Tests\n${prose()}\nEOF\n)"`,
  () => `python3 - <<'PY'\n${code()}\nPY`,
  () => `cat > ${file()} <<EOF\nname: $NAME\n${code()}\nEOF`,
]

const shapes = [...Array(5).fill(short), ...Array(4).fill(longer), heredoc] as (() => string)[][]

export const builtInCommands: readonly string[] = Array.from({ length: 4000 }, () => pick(pick(shapes))())
