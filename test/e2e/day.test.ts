// One change, from the first edit to the merge: the packed package in the real host, with real git and gh.
import { expect, test } from 'vitest'
import { reviewers } from '../dsh/support.ts'
import { useHostWithGitHub } from '../support/github/host.ts'
import { WEB } from '../support/github/state.ts'
import { describeEachGh } from '../support/github/versions.ts'
import { bash } from '../support/model.ts'
import { createRepository } from '../support/repository.ts'

const DIVISION = '  return sum(list) / list.length // BUG'
const GUARDED = '  return list.length > 0 ? sum(list) / list.length : 0 // FIX'
const LOG = 'FAIL the mean of nothing is NaN\n##[error]Process completed with exit code 1.'

const tool = (name, args = {}) => ({ tool: name, args })
const edit = (old_string, new_string) => tool('edit', { file_path: 'stats.js', old_string, new_string })
const commit = (message) => bash(`git add --all && git commit -m "$(cat <<'EOF'\n${message}\nEOF\n)"`)
/** The remote is a folder outside the workspace, so a push must leave the sandbox. */
const push = (flags) =>
  bash(`git push ${flags} origin mean`, { sandbox_permissions: 'danger-full-access', justification: 'Push' })

describeEachGh("a day's work", (ghPath) => {
  test('goes from an edit through review and CI to the merge', async () => {
    const { host, fake } = await useHostWithGitHub(ghPath, { plugin: 'added', scripts: reviewers })
    const repo = createRepository({ 'stats.js': 'import { sum } from "./sum.js"\n' }, host.dir)
    repo.git('push', '--set-upstream', 'origin', 'main')
    const asked = host.answer('allowed-once')
    const lastResult = async (...calls) => (await host.run(...calls)).at(-1)
    const review = async () => JSON.parse(await lastResult(tool('review_run', { base: 'main' })))
    const gate = async () => JSON.parse(await lastResult(tool('review_gate')))

    // The first commit is denied, with nothing staged, and the correction in the denial goes through.
    const denial = await lastResult(
      bash('git switch -c mean'),
      tool('read', { file_path: 'stats.js' }),
      edit('"./sum.js"\n', `"./sum.js"\nexport function mean(list) {\n${DIVISION}\n}\n`),
      commit('Feat: add the mean.\n\nReports need it.'),
    )
    expect(denial).toContain('[commit]')
    expect(repo.git('diff', '--cached')).toBe('')
    const [, correction] = /Use instead: (.*?)\nGuidance:/s.exec(denial)
    await host.run(bash(`git add --all && ${correction}`))
    expect(repo.git('log', '-1', '--format=%B')).toBe('feat: add the mean\n\nReports need it.')

    // Review finds the defect, and the gate stays shut until a second review has seen the fix.
    const { postable } = await review()
    expect(postable).toMatchObject([{ file: 'stats.js', line: 3, anchor: DIVISION }])
    expect(await gate()).toMatchObject({ ok: false })
    await host.run(edit(DIVISION, GUARDED), commit('fix: allow an empty list'))
    expect(await gate()).toMatchObject({ ok: false })
    expect(await review()).toMatchObject({ status: 'complete', fixed: [postable[0].fingerprint] })
    expect(await gate()).toMatchObject({ ok: true })
    expect((await host.command('/review gate')).text).toContain('passed')

    // Calls that cannot succeed are refused before the user is asked anything.
    const create = (body) => tool('gh_pr_create', { title: 'feat: add the mean', body })
    expect(await lastResult(create('Reports need it.'))).toContain('BRANCH_NOT_PUSHED')
    expect(await lastResult(push('-uf'))).toContain('[force-push]')
    expect(asked).toEqual([])
    expect(await lastResult(push('-u'), create(''))).toContain('PR_CONVENTION')
    expect(await lastResult(create('Reports need it.'))).toContain(`${WEB}/pull/1`)

    // CI fails, and a reviewer opens a thread.
    const [pull] = fake.pulls
    fake.addCheck(pull, { conclusion: 'FAILURE', log: LOG })
    const thread = fake.addThread(pull, 'Zero hides the empty case.', { path: 'stats.js' })
    const merge = tool('gh_pr_merge', { number: 1 })
    expect(await lastResult(merge)).toContain('CHECKS_FAILED')
    expect(await lastResult(tool('gh_pr_checks', { logs: true }))).toContain(LOG)
    expect(await lastResult(tool('gh_pr_view', { number: 1, threads: true }))).toContain(`${thread.id} stats.js:3`)

    // The mended commit needs a review of its own, and is the one that gets merged.
    await host.run(edit(': 0', ': NaN'), commit('fix: give NaN for an empty list'))
    expect(await gate()).toMatchObject({ ok: false })
    await review()
    expect(await gate()).toMatchObject({ ok: true })
    await host.run(push(''), tool('gh_pr_comment', { number: 1, thread: thread.id, body: 'Done.', resolve: true }))
    fake.addCheck(pull)
    expect(await lastResult(merge)).toMatch(/^merged /)

    expect(thread.isResolved).toBe(true)
    expect(pull.merged).toMatchObject({ head: repo.git('rev-parse', 'HEAD'), method: 'SQUASH' })
    expect(fake.tipOf('mean')).toBeUndefined()
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('')
    expect(asked.map(({ toolName }) => toolName)).toEqual([
      'bash',
      'gh_pr_create',
      'bash',
      'gh_pr_comment',
      'gh_pr_merge',
    ])
  })
})
