import { beforeAll, expect, test } from 'vitest'
import { isolateGit, rulesBrokenBy, sharedRepository } from '../../support/guard.ts'

beforeAll(isolateGit)
const { path: cwd } = sharedRepository({ 'merge.graphql': 'mutation($i: In!) { mergePullRequest(input: $i) { id } }' })

test.for([
  'gh pr merge --auto --squash',
  'gh -R me/app pr merge 12',
  'for n in 1 2; do gh pr merge "$n"; done',
  'gh alias set land "pr merge"; gh land 12',
  'gh repo archive -y',
  'gh repo edit --visibility=PUBLIC --accept-visibility-change-consequences',
  'gh repo new app --public --source . --push',
  'gh repo sync me/fork --force',
  'gh release delete v1 --cleanup-tag',
  'gh release edit v1 --draft=false',
  'gh issue delete 7 --yes',
  'gh api -XPUT /repos/{owner}/{repo}/pulls/12/merge',
  'gh api "repos/$OWNER/$NAME/pulls/$N/merge" --method put',
  'gh api https://api.github.com/repos/me/app/merges -f base=main -f head=dev',
  'gh api -X DELETE repos/me/app/git/refs/heads/feature/x',
  'gh api -X PUT repos/me/app/branches/release/1/protection --input rules.json',
  'gh api -X DELETE orgs/us/rulesets/4',
  'gh api -X DELETE "repos/$(gh repo view --json nameWithOwner -q .nameWithOwner)"',
  'gh api -X PATCH repos/me/app -F private=false',
  `echo '{"archived": true}' | gh api -X PATCH repos/me/app --input -`,
  'gh api -X DELETE repos/me/app/releases/9',
  'gh api -X PUT repos/me/app/contents/README.md -f message=docs -f content=eA==',
  'gh api graphql -F query=@merge.graphql',
])('%s asks', (command) => {
  expect(rulesBrokenBy(command, { cwd })).toEqual(['remote-change'])
})

test.for([
  'gh pr merge --help',
  'gh pr close 12',
  'gh pr review 12 --approve -b "Ready to merge"',
  'gh repo create app --private --source . --push',
  'gh repo edit -d "A public tool"',
  'gh repo sync --force',
  'gh release create v1 --draft',
  'gh release edit v1 --draft',
  'gh api repos/me/app/git/refs/heads/main',
  'gh api -X GET repos/me/app/rulesets -f per_page=100',
  'gh api repos/me/app/git/refs -f ref=refs/heads/new -f sha=abc',
  'gh api -X PATCH repos/me/app -f description=public',
  'gh api -X PATCH repos/me/app/pulls/12 -f title=merge',
  'gh api -X DELETE repos/me/app/issues/comments/3',
  'gh api -X DELETE "repos/$REPO/labels/bug"',
  'gh api -X PUT repos/me/app/contents/a.md -f branch=topic -f message=docs',
  `gh api graphql -f query='mutation { resolveReviewThread(input: {threadId: "x"}) { thread { id } } }'`,
])('%s passes', (command) => {
  expect(rulesBrokenBy(command, { cwd })).toEqual([])
})
