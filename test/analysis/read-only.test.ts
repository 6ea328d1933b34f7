import { expect, test } from 'vitest'
import { isReadOnly } from '../../src/analysis/read-only.ts'
import '../../src/syntax/load-node.ts'
import { parse } from '../../src/syntax/parse.ts'

const lines = (text) => text.trim().split(/\n\s*/)

test.for(
  lines(String.raw`
    ls -la | head -20
    cd app && git status --short 2>&1 && git -C lib --no-pager log --oneline -5
    grep -rn "$pattern" src/*.ts 2>/dev/null || echo none
    for f in *.md; do wc -l "$f"; done
    git ls-files | while IFS= read -r f; do cat < "$f"; done
    sed -n '10,25p' src/a.ts; sed -E 's/a|b/c/g' notes
    find . -name '*.ts' | sort -u | uniq -c | awk '{print $1}'
    git branch -a; git branch --merged main; git stash list; git remote -v; git config --get user.name
    echo "$(git rev-parse HEAD)"; diff <(ls a) <(ls b)
    gh pr view 3 --json title | jq .title
    gh api repos/o/r/contents/a --jq .content | base64 -d
    [[ -f a ]] && rg -n todo src/*.ts`),
)('read-only: %s', (source) => {
  expect(isReadOnly(parse(source))).toBe(true)
})

test.for(
  lines(String.raw`
    rm a
    ./ls
    $tool a
    ls > a
    cat <> a
    ls >& a
    { ls; } >> a
    echo "$(rm a)"
    ls() { rm a; }; ls
    cat <<E⏎$(rm a)⏎E
    ls; echo "
    sed -i s/a/b/ a
    sed -n -e 1p -e 'w b' a
    sed 's/a/b/w out' a
    sed -n 1p *
    sort -uo a a
    sort $flags a
    uniq a b
    awk '{print > "a"}' b
    find . -delete
    find . -exec rm {} +
    rg --pre ./x a
    git diff --output=a
    git grep -Orm a
    git -c core.pager=rm log
    git stash
    git stash -- list
    git branch new
    git branch -D old
    git reflog expire --all
    git remote -v remove origin
    git config user.name x
    git st
    gh pr checkout 3
    gh api -X DELETE repos/o/r
    gh api repos/o/r/issues -f title=a
    gh api graphql --input query.json
    base64 -o a b
    GIT_EXTERNAL_DIFF=rm git diff
    PATH=.; ls
    for PATH in .; do ls; done
    x='a[$(rm b)]'; echo $((x))
    ls | xargs rm
    eval ls`),
)('not read-only: %s', (source) => {
  expect(isReadOnly(parse(source.replaceAll('⏎', '\n')))).toBe(false)
})
