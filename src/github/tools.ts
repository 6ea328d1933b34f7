// The GitHub tools for an agent. Their code loads at the first call.
import type { ZodObject } from 'zod'
import type { Tool } from '../tools/tool.ts'
import type { Caller } from './call.ts'
import { GitHubError } from './error.ts'
import { type GitHubToolName, type InputOf, inputs } from './inputs.ts'

type GitHubTool = Tool<Caller, ZodObject, object> & { readonly name: GitHubToolName }

function tool<Name extends GitHubToolName>(
  name: Name,
  effect: 'reads' | 'changes',
  description: string,
  listed: readonly (keyof InputOf<Name>)[],
): GitHubTool {
  const readOnly = effect === 'reads'
  return {
    name,
    description,
    input: inputs[name],
    listed: listed as string[],
    readOnly,
    run: async (input, caller) =>
      (await import('./perform.ts')).perform({ name, readOnly }, input as InputOf<Name>, caller),
    wrongCall: (text) => new GitHubError('INVALID_INPUT', text),
  }
}

// Every request to the model repeats each description and list, so they hold only what the usual call needs.
export const gitHubTools: readonly GitHubTool[] = [
  tool('gh_pr_list', 'reads', 'List PRs. help:true shows all args of any gh_ tool', []),
  tool('gh_pr_view', 'reads', 'Read a PR; threads:true', ['number']),
  tool('gh_pr_checks', 'reads', 'CI', ['logs', 'waitSeconds']),
  tool('gh_pr_rerun', 'changes', 'Failed jobs', []),
  tool('gh_pr_create', 'changes', 'Push first', ['title', 'body']),
  tool('gh_pr_update', 'changes', 'Edit a PR', []),
  tool('gh_pr_comment', 'changes', 'PR or issue', ['number', 'body']),
  tool('gh_pr_merge', 'changes', 'Merge', ['number']),
  tool('gh_issue_view', 'reads', 'Read', ['number']),
  tool('gh_issue_create', 'changes', 'Args: title, body', []),
]
