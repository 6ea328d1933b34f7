import { frontEnds } from '../guard/shells.ts'
import { readFileSync } from 'node:fs'
import { Argument, Command, Option } from 'commander'
import { AGENT_NAMES } from './agents/index.ts'
import { allow } from './commands/allow.ts'
import { showAst } from './commands/ast.ts'
import { check } from './commands/check.ts'
import { doctor } from './commands/doctor.ts'
import { changeHooks } from './commands/install.ts'
import { lint } from './commands/lint.ts'
import { showLog } from './commands/log.ts'
import { showRules } from './commands/rules.ts'
import { undo } from './commands/undo.ts'
import { TARGETS } from './install/hook-file.ts'
import type { ExitCode } from './output.ts'
import { positiveInteger, REVIEW_SUMMARY, text, withHelp, withUsage } from './usage.ts'

const json = (): Option => new Option('--json', text('print JSON', '输出 JSON'))
const yes = (): Option => new Option('-y, --yes', text('do not ask for confirmation', '不再请求确认'))
const project = (): Option => new Option('-C, --cwd <folder>', text('the project to look at', '要查看的项目'))
const exit = (code: ExitCode): void => void (process.exitCode = code)
const commandArgument = (): Argument =>
  new Argument(
    '[command]',
    text('one quoted argument; without it, standard input', '一个带引号的参数；省略时读取标准输入'),
  )

export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))
  const program = withHelp(withUsage(new Command('gitkeel')), {
    summary: text(
      'Keeps coding agents from losing your work or leaking your secrets.',
      '防止编码智能体弄丢你的工作或泄露你的密钥。',
    ),
    examples: ['gitkeel install', 'gitkeel undo', "gitkeel check 'git push -f'"],
  }).version(version, '-V, --version', text('show the version', '显示版本'))

  addInstall(program)

  withHelp(program.command('doctor'), {
    summary: text(
      'run each installed hook on a real event, and say what is wrong',
      '用真实事件运行已安装的钩子，并指出问题',
    ),
    examples: ['gitkeel doctor'],
    remark: text('Exits 1 when something is wrong.', '发现问题时退出码为 1。'),
  })
    .addOption(json())
    .action((options) => exit(doctor(options)))

  withHelp(program.command('undo'), {
    summary: text('bring back the work that a command destroyed', '恢复被某条命令毁掉的工作'),
    examples: ['gitkeel undo', 'gitkeel undo --list', 'gitkeel undo --yes src/app.ts'],
    remark: text('Exits 1 when there is nothing to undo.', '没有可撤销的内容时退出码为 1。'),
  })
    .argument('[id-or-paths...]', text('the id of a snapshot, or paths, or both', '快照的 id、路径，或两者'))
    .addOption(new Option('--list', text('list what can be brought back', '列出可恢复的内容')).conflicts('forget'))
    .option('--forget', text("remove one snapshot, or all of this project's", '删除一个快照，或此项目的全部快照'))
    .option('-n, --dry-run', text('show it and change nothing', '只显示，不做更改'))
    .addOption(yes())
    .addOption(project())
    .addOption(json())
    .action((operands, options) => exit(undo(operands, options)))

  withHelp(program.command('allow'), {
    summary: text('let a call that needed your approval through, once', '放行一次需要你批准的调用'),
    examples: ['gitkeel allow 4f09c2'],
    remark: text('Exits 1 when you say no.', '选择不放行时退出码为 1。'),
  })
    .argument('<code>', text('from the denial that the agent got', '智能体收到的拒绝信息中的代码'))
    .addOption(yes())
    .addOption(json())
    .action((code, options) => exit(allow(code, options)))

  const source = new Option('--source <source>', text('only from this agent', '只显示此智能体的记录'))
  withHelp(program.command('log'), {
    summary: text('show recent denials and questions', '显示最近的拒绝与询问'),
    examples: ['gitkeel log', 'gitkeel log --rule force-push -n 5 --json'],
  })
    .option('-n, --limit <count>', text('how many of the latest', '显示最近多少条'), positiveInteger, 50)
    .option('--rule <rule>', text('only for this rule', '只显示此规则的记录'))
    .addOption(source.choices(['dsh', ...AGENT_NAMES]))
    .addOption(json())
    .action((options) => exit(showLog(options)))

  const shell = new Option('--shell <name>', text('the shell that would run it', '执行该命令的 shell'))
  const messageFile = text(
    "judge a commit message, as git's commit-msg hook",
    '检查提交信息，用作 git 的 commit-msg 钩子',
  )
  const user = text(
    'check commit messages only where a project has adopted the convention',
    '仅在已采用该约定的项目中检查提交信息',
  )
  withHelp(program.command('check'), {
    summary: text('judge a command without running it, and explain why', '在不执行的前提下判定一条命令，并说明原因'),
    examples: [
      `gitkeel check 'f=--force; git push $f'`,
      `gitkeel check --json -- 'git commit -m "wip"'`,
      `gitkeel check --shell pwsh 'Remove-Item -Recurse notes'`,
      `gitkeel check --git-bash 'cd C:\\work'`,
    ],
    remark: text(
      'Exits 0 for allow, 1 for deny or ask, 2 for a wrong call.',
      '退出码：允许为 0，拒绝或询问为 1，用法错误为 2。',
    ),
  })
    .addArgument(commandArgument())
    .option('-C, --cwd <folder>', text('where the command would start', '命令的起始目录'))
    .addOption(shell.choices(Object.keys(frontEnds)).conflicts(['gitBash', 'messageFile']))
    .option('--git-bash', text('add the checks for Git Bash on Windows', '同时执行 Windows 上 Git Bash 的检查'))
    .addOption(new Option('--message-file <file>', messageFile).conflicts('gitBash'))
    .option('--user', user)
    .addOption(json())
    .action((command, options) => exit(check(command, options)))

  withHelp(program.command('rules'), {
    summary: text('show the rules in force, and where each setting came from', '显示生效的规则及各项设置的来源'),
    examples: ['gitkeel rules', 'gitkeel rules --json'],
  })
    .addOption(project())
    .addOption(json())
    .action((options) => exit(showRules(options)))

  const format = new Option('--format <format>', text('how to print the findings', '结果的输出格式'))
  withHelp(program.command('lint'), {
    summary: text('check scripts, git hooks, package.json and workflows', '检查脚本、git 钩子、package.json 和工作流'),
    examples: ['gitkeel lint .', 'gitkeel lint --format sarif . > gitkeel.sarif'],
    remark: text(
      'To waive a rule for one line, put "# gitkeel-ignore RULE" on it or above it.\nExits 0 when clean, 1 for findings, 2 when a path cannot be read.',
      '在某行末尾或其上一行写“# gitkeel-ignore 规则名”，即可对该行豁免此规则。\n退出码：无问题为 0，有问题为 1，路径无法读取为 2。',
    ),
  })
    .argument('[paths...]', text('files or folders', '文件或目录'), ['.'])
    .addOption(format.choices(['text', 'json', 'sarif']).default('text'))
    .addOption(json().implies({ format: 'json' }))
    .action((paths, options) => exit(lint(paths, options)))

  // Only for the list of commands: the bin hands this one to another program.
  program.command('review').description(REVIEW_SUMMARY)

  withHelp(program.command('ast'), {
    summary: text("print a command's syntax tree", '输出命令的语法树'),
    examples: [`gitkeel ast 'git log | head -n "$n"'`, `gitkeel ast --json 'ls -l'`],
  })
    .addArgument(commandArgument())
    .option('-f, --file <file>', text('parse this script instead', '改为解析此脚本'))
    .addOption(json())
    .action((command, options) => exit(showAst(command, options)))

  return program
}

function addInstall(program: Command): void {
  const descriptions = {
    install: text("add the hook to an agent or to git's commit-msg", '为智能体或 git 的 commit-msg 安装钩子'),
    uninstall: text('remove the hook, and nothing else', '移除钩子，其余内容保持不变'),
  }
  for (const action of ['install', 'uninstall'] as const) {
    const user = new Option(
      '--user',
      text('for all your projects (the default for agents)', '用于你的所有项目（智能体的默认值）'),
    )
    const targets =
      action === 'install'
        ? new Argument(
            '[targets...]',
            text('whose hook; without any, the agents found here', '安装对象；省略时为本机找到的智能体'),
          )
        : new Argument('<targets...>', text('whose hook', '卸载对象'))
    const examples = [`gitkeel ${action} claude codex`, `gitkeel ${action} gemini git --project --dry-run`]
    const command = withHelp(program.command(action), { summary: descriptions[action], examples })
      .addArgument(targets.choices(TARGETS))
      .addOption(user.conflicts('project'))
      .option('--project', text('for this project (the default for git)', '仅用于当前项目（git 的默认值）'))
      .option('-n, --dry-run', text('show the change and write nothing', '只显示改动，不写入'))
      .addOption(json())
      .action((names, options) => exit(changeHooks(action, names, options)))
    if (action === 'install') command.addOption(yes())
  }
}
