import { expect, test } from 'vitest'
import { spansOf } from '../../src/client/settings/marks.ts'
import { tryOut } from '../../src/client/settings/trial.ts'
import { readSettings } from '../../src/config/read-settings.ts'
import '../../src/syntax/load-node.ts'

const trial = (command: string, given = {}) =>
  tryOut({
    command,
    settings: readSettings({ protectedBranches: ['main'], ...given }).settings,
    agentLocale: 'en',
    shell: 'bash',
  })

test.for([
  ['git status', 'allow'],
  ['git push --force-with-lease origin topic', 'allow|depends'],
  ['git push --force-with-lease', 'depends'],
  ['git push $FLAGS', 'depends'],
  ['git push --force-with-lease origin main', 'deny'],
  ['git commit -F -', 'deny'],
  ['gh pr create -t x -F -', 'deny'],
  ['git worktree add ../x', 'ask'],
])('%s is shown as %s', ([command, outcome]) => {
  expect(outcome.split('|')).toContain(trial(command).outcome)
})

test('a command for a tool that is not watched is not shown as denied', () => {
  expect(trial('git push -f', { tools: ['terminal_send'] }).outcome).toBe('unwatched')
})

test('a bad subject in a heredoc is marked', () => {
  const command = "git commit -F - <<'EOF'\nBad subject.\nEOF"
  const spans = spansOf(trial(command).verdict.findings[0], command)
  expect(spans.map(({ start, end }) => command.slice(start, end))).toContain('Bad subject.')
})
