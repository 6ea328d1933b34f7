import { Command, InvalidArgumentError, Option } from 'commander'
import { DEPTHS, DISMISSALS } from '../../review/scales.ts'
import type { ExitCode } from '../output.ts'
import { fail } from '../run-program.ts'
import { positiveInteger, REVIEW_SUMMARY, text, withHelp, withUsage } from '../usage.ts'
import { FORMATS } from './formats.ts'

const TARGETS = ['staged', 'uncommitted', 'base', 'commit', 'pr']

/** An unset variable in a script must not turn into a review of another change. */
function filled(value: string): string {
  if (value !== '') return value
  throw new InvalidArgumentError(text('It is empty.', '它是空的。'))
}

const valued = (flags: string, en: string, zh: string): Option => new Option(flags, text(en, zh)).argParser(filled)
const allBut = (...names: string[]): string[] => TARGETS.filter((name) => !names.includes(name))

const finish = (work: Promise<ExitCode>): void => void work.then((code) => (process.exitCode = code), fail)

export function createReviewProgram(): Command {
  const program = withUsage(new Command('gitkeel')).enablePositionalOptions()
  const review = addReview(program)
  addDismiss(review)
  addEval(review)
  return program
}

function addReview(program: Command): Command {
  const options = [
    new Option('--staged', text('only the staged edits', '只审查已暂存的改动')).conflicts(allBut('staged')),
    new Option('--uncommitted', text('only the uncommitted edits', '只审查未提交的改动')),
    valued('--base <ref>', 'the commits since <ref>', '审查 <ref> 之后的提交'),
    valued('--commit <ref>', 'one commit', '审查一个提交').conflicts(allBut('commit')),
    valued('--pr <number>', 'a pull request, by number or URL', '审查一个拉取请求（编号或网址）').conflicts(
      allBut('pr'),
    ),
    new Option(
      '--post',
      text(
        "comment on the pull request; without --pr, on the branch's",
        '把问题评论到拉取请求；没有 --pr 时用当前分支的',
      ),
    ).conflicts([...allBut('pr'), 'dryRun']),
    new Option('-n, --dry-run', text('show the plan and its cost, and call no model', '只显示计划和开销，不调用模型')),
    new Option('--format <format>', text('how to print the result', '结果的输出格式')).choices(FORMATS).default('text'),
    new Option('--json', text('print JSON', '输出 JSON')).implies({ format: 'json' }),
  ]
  const review = withHelp(program.command('review'), {
    summary: REVIEW_SUMMARY,
    examples: [
      'gitkeel review --with claude',
      'gitkeel review --staged --base-url https://api.deepseek.com --model deepseek-chat',
      'gitkeel review --with codex --pr 12 --post',
    ],
    remark: text(
      "With no target it reviews the branch since its merge base, with the uncommitted edits.\nAn endpoint's key goes in GITKEEL_API_KEY. Exits 0 when the review passes, 1 when it blocks, 2 for an error.",
      '未指定范围时，审查当前分支自合并基点以来的提交及未提交的改动。\n接口密钥放在 GITKEEL_API_KEY 中。退出码：通过为 0，未通过为 1，出错为 2。',
    ),
  })
    .argument('[paths...]', text('only the changes in these files and folders', '只审查这些文件和目录中的改动'))
    .enablePositionalOptions()
    .helpCommand(false)
    .action((paths, flags) => finish(import('./review.ts').then((command) => command.review(paths, flags))))
  for (const option of [...options, ...workerOptions(), ...placeOptions()]) review.addOption(option)
  return review
}

function addDismiss(review: Command): void {
  const reason = new Option('--as <reason>', text('why it need not be fixed', '不必修复的原因'))
  const command = withHelp(review.command('dismiss'), {
    summary: text('let a finding or an unreviewed file pass; it asks you', '忽略一个问题或未审查的文件；须由你确认'),
    examples: ['gitkeel review dismiss 3f9a1c07d2e845b6 --as intentional'],
  })
    .argument('<id>', text('as the review printed it', '审查结果中给出的 id'))
    .addOption(reason.choices(DISMISSALS).default('wrong'))
    .option('--note <text>', text('your reason, in 20 characters or more', '你的理由，至少 20 个字符'))
  for (const option of placeOptions()) command.addOption(option)
  command.action((id) => finish(import('./dismiss.ts').then(({ dismiss }) => dismiss(id, flagsOf(command)))))
}

function addEval(review: Command): void {
  const command = withHelp(review.command('eval'), {
    summary: text('score a model on changes with known defects', '用已知缺陷的改动给模型评分'),
    examples: ['gitkeel review eval --with claude', 'gitkeel review eval cases.json --with codex'],
  }).argument('[cases]', text('a JSON file of cases; without it, the samples', '用例的 JSON 文件；省略时使用自带样例'))
  for (const option of [...workerOptions(), ...placeOptions()]) command.addOption(option)
  command.action((file) => finish(import('./evaluate.ts').then((run) => run.evaluateModel(file, flagsOf(command)))))
}

/** An option counts before the subcommand's name too. */
const flagsOf = <Flags>(command: Command): Flags => ({ ...command.parent!.opts(), ...command.opts() }) as Flags

const workerOptions = (): Option[] => [
  new Option('--with <agent>', text('review through your installed agent', '通过已安装的智能体审查'))
    .choices(['claude', 'codex'])
    .conflicts('baseUrl'),
  valued('--base-url <url>', 'or through this OpenAI-compatible endpoint', '或通过此 OpenAI 兼容接口审查'),
  valued('--model <name>', 'the model', '模型名称'),
  new Option('--mode <depth>', text('how closely to look', '审查深度')).choices(DEPTHS),
  new Option('--max-calls <count>', text('ask before using more workers', '调用次数超过此数时先询问')).argParser(
    positiveInteger,
  ),
  new Option('-y, --yes', text('allow a larger budget or another round', '直接允许超出预算或再审一轮')),
]

const placeOptions = (): Option[] => [
  valued('-C, --cwd <folder>', 'the project to look at', '要查看的项目'),
  valued(
    '--state-dir <dir>',
    "the ledger's folder; by default, the one that DSH uses",
    '审查记录目录；默认与 DSH 共用',
  ),
]
