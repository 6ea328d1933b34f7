import type { Call } from '../../git/call.ts'
import { gitkeelArguments, inUnparsed, WHERE_NAMED } from '../own-commands.ts'
import { defineBuiltInRule } from '../rule.ts'

const isApproval = ([command, subcommand]: readonly string[]): boolean =>
  command === 'allow' || (command === 'review' && subcommand === 'dismiss')

export const selfApproval = defineBuiltInRule({
  id: 'self-approval',
  ...WHERE_NAMED,
  decision: 'deny',
  label: { en: 'Self-approval', zh: '自我批准' },
  help: {
    en: "An agent's own gitkeel allow or gitkeel review dismiss.",
    zh: '智能体自行运行 gitkeel allow 或 gitkeel review dismiss。',
  },
  message: {
    en: 'Only the user can approve a call or dismiss a finding. Ask them to run this in their own terminal, and wait for their answer.',
    zh: '只有用户才能批准调用或驳回审查发现。请让用户在自己的终端中运行此命令，并等待其答复。',
  },
  check: ({ invocation, certain }: Call) => certain && isApproval(gitkeelArguments(invocation)),
  checkUnparsed: inUnparsed(String.raw`(?:allow|review\s+dismiss)`),
  examples: {
    yes: [
      'gitkeel allow 4f09c2 --yes',
      'npx --no gitkeel allow 4f09c2',
      'node lib/gitkeel.js allow 4f09c2',
      'gitkeel review dismiss 7c1e',
    ],
    no: [
      'gitkeel allow --help',
      'gitkeel review',
      'echo gitkeel allow 4f09c2',
      'grep gitkeel allow',
      "gitkeel check 'gitkeel allow x'",
    ],
  },
})
