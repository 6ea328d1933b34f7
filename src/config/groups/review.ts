import { integer, objectOf, type Infer, type Schema } from '../schema.ts'

export const reviewSettings = {
  label: { en: 'Code review', zh: '代码审查' },
  help: { en: 'Independent review of changes.', zh: '独立审查代码改动。' },
  ...objectOf({
    enabled: {
      type: 'boolean',
      default: true,
      label: { en: 'Use code review', zh: '启用代码审查' },
      help: { en: 'Offers the review tools and /review.', zh: '提供审查工具和 /review 命令。' },
    },
    severityFloor: {
      enum: ['blocker', 'important', 'nit'],
      default: 'important',
      label: { en: 'Lowest severity', zh: '最低严重程度' },
      help: { en: 'Lesser findings are dropped before the vote.', zh: '低于此程度的问题在投票前即被丢弃。' },
    },
    maxNits: {
      ...integer(0, 100, 2),
      label: { en: 'Nits per run', zh: '每次审查的小问题上限' },
      help: { en: 'Applies when the lowest severity is "nit".', zh: '仅在最低严重程度为 nit 时生效。' },
    },
    maxFindings: {
      ...integer(1, 200, 20),
      label: { en: 'Findings shown', zh: '显示的问题数' },
      help: { en: 'The rest are counted, and still block the gate.', zh: '其余问题只计数，但仍会阻止门禁通过。' },
    },
    roundCap: {
      ...integer(1, 20, 3),
      label: { en: 'Rounds', zh: '轮数上限' },
      help: {
        en: 'After this many rounds in a row with open findings, another needs your approval.',
        zh: '连续这么多轮仍有未解决的问题后，再审一轮需要你批准。',
      },
    },
    diffOnlyAfterRound: {
      ...integer(1, 20, 2),
      label: { en: 'Full rounds', zh: '完整审查的轮数' },
      help: {
        en: 'Later rounds accept new findings only on lines edited since the last one.',
        zh: '此后的轮次只接受上一轮之后修改的行上的新问题。',
      },
    },
    maxCalls: {
      ...integer(1, 1000, 80),
      label: { en: 'Workers per run', zh: '每次审查的子智能体上限' },
      help: { en: 'A run that needs more blocks the gate.', zh: '超出此数的审查不会通过门禁。' },
    },
    maxParallel: {
      ...integer(1, 8, 4),
      label: { en: 'Workers at once', zh: '并行子智能体数' },
      help: { en: 'How many workers run side by side.', zh: '同时运行的子智能体数量。' },
    },
    runTimeoutMs: {
      ...integer(1000, 3_600_000, 600_000),
      label: { en: 'Run time limit (ms)', zh: '审查时限（毫秒）' },
      help: { en: 'A run that takes longer stops, and can be resumed.', zh: '超时的审查会停止，之后可以继续。' },
    },
    commandTimeoutMs: {
      ...integer(1000, 600_000, 120_000),
      label: { en: 'Evidence time limit (ms)', zh: '取证命令时限（毫秒）' },
      help: { en: 'For each command of review_check.', zh: '适用于 review_check 的每条命令。' },
    },
    maxDiffBytes: {
      ...integer(1024, 64 * 2 ** 20, 4 * 2 ** 20),
      label: { en: 'Diff size limit (bytes)', zh: '差异大小上限（字节）' },
      help: {
        en: 'Files past it stay unreviewed, the least risky first.',
        zh: '超出的文件不予审查，从风险最低的开始。',
      },
    },
    stateDir: {
      type: 'string',
      default: '@profile',
      format: 'ledger-folder',
      label: { en: 'Ledger folder', zh: '审查记录目录' },
      help: {
        en: '"@profile" for DSH\'s home, or a folder inside the repository, whose untracked files are not reviewed.',
        zh: '“@profile”表示 DSH 主目录；也可填仓库内的目录，其中未跟踪的文件不参与审查。',
      },
    },
    subagentProvider: {
      type: 'string',
      default: 'spawn',
      minLength: 1,
      label: { en: 'Subagent provider', zh: '子智能体提供方' },
      help: { en: 'It must start workers with a fresh context.', zh: '必须以全新上下文启动子智能体。' },
    },
    /** A setting of dsh-review. It has no effect, since quotes are always checked. */
    evidenceRequired: { type: 'boolean', default: true, hidden: true },
  }),
} as const satisfies Schema

export type ReviewSettings = Infer<typeof reviewSettings>
