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
import { say, type ExitCode } from './output.ts'
import { REVIEW_SUMMARY } from './review/summary.ts'
import { examples, positiveInteger, text, withUsage } from './usage.ts'

const json = (): Option => new Option('--json', text('print JSON', '输出 JSON'))
const yes = (): Option => new Option('-y, --yes', text('do not ask for confirmation', '不再请求确认'))
const exit = (code: ExitCode): void => void (process.exitCode = code)
const commandArgument = (): Argument =>
  new Argument(
    '[command]',
    text('one quoted argument; without it, standard input', '一个带引号的参数；省略时读取标准输入'),
  )

export function createProgram(): Command {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')) as {
    version: string
  }
  const program = withUsage(new Command('gitkeel'))
    .description(
      text(
        'Keeps coding agents from losing your work or leaking your secrets.',
        '防止编码智能体弄丢你的工作或泄露你的密钥。',
      ),
    )
    .version(version, '-V, --version', text('show the version', '显示版本'))
    .addHelpText('after', examples(['gitkeel install', 'gitkeel undo', "gitkeel check 'git push -f'"]))

  for (const add of [addInstall, addDoctor, addUndo, addAllow, addLog, addCheck, addRules, addLint, addReview, addAst])
    add(program)
  return program
}

function addCheck(program: Command): void {
  const messageFile = text(
    "judge a commit message, as git's commit-msg hook",
    '检查提交信息，用作 git 的 commit-msg 钩子',
  )
  program
    .command('check')
    .description(
      text('judge a command without running it, and explain why', '在不执行的前提下判定一条命令，并说明原因'),
    )
    .addArgument(commandArgument())
    .option('-C, --cwd <folder>', text('where the command would start', '命令的起始目录'))
    .addOption(
      new Option('--shell <name>', text('the shell that would run it', '执行该命令的 shell'))
        .choices(Object.keys(frontEnds))
        .conflicts(['gitBash', 'messageFile']),
    )
    .option('--git-bash', text('add the checks for Git Bash on Windows', '同时执行 Windows 上 Git Bash 的检查'))
    .addOption(new Option('--message-file <file>', messageFile).conflicts('gitBash'))
    .option(
      '--user',
      text(
        'check commit messages only where a project has adopted the convention',
        '仅在已采用该约定的项目中检查提交信息',
      ),
    )
    .addOption(json())
    .addHelpText(
      'after',
      examples(
        [
          `gitkeel check 'f=--force; git push $f'`,
          `gitkeel check --json -- 'git commit -m "wip"'`,
          `gitkeel check --shell pwsh 'Remove-Item -Recurse notes'`,
          `gitkeel check --git-bash 'cd C:\\work'`,
        ],
        {
          en: 'Exits 0 for allow, 1 for deny or ask, 2 for a wrong call.',
          zh: '退出码：允许为 0，拒绝或询问为 1，用法错误为 2。',
        },
      ),
    )
    .action((command, options) => exit(check(command, options)))
}

function addUndo(program: Command): void {
  const list = new Option('--list', text('list what can be brought back', '列出可恢复的内容'))
  program
    .command('undo')
    .description(text('bring back the work that a command destroyed', '恢复被某条命令毁掉的工作'))
    .argument('[id-or-paths...]', text('the id of a snapshot, or paths, or both', '快照的 id、路径，或两者'))
    .addOption(list.conflicts('forget'))
    .option('--forget', text("remove one snapshot, or all of this project's", '删除一个快照，或此项目的全部快照'))
    .option('-n, --dry-run', text('show it and change nothing', '只显示，不做更改'))
    .addOption(yes())
    .option('-C, --cwd <folder>', text('the project to look at', '要查看的项目'))
    .addOption(json())
    .addHelpText(
      'after',
      examples(['gitkeel undo', 'gitkeel undo --list', 'gitkeel undo --yes src/app.ts'], {
        en: 'Exits 1 when there is nothing to undo.',
        zh: '没有可撤销的内容时退出码为 1。',
      }),
    )
    .action((operands, options) => exit(undo(operands, options)))
}

function addAst(program: Command): void {
  program
    .command('ast')
    .description(text("print a command's syntax tree", '输出命令的语法树'))
    .addArgument(commandArgument())
    .option('-f, --file <file>', text('parse this script instead', '改为解析此脚本'))
    .addOption(json())
    .addHelpText('after', examples([`gitkeel ast 'git log | head -n "$n"'`, `gitkeel ast --json 'ls -l'`]))
    .action((command, options) => exit(showAst(command, options)))
}

function addRules(program: Command): void {
  program
    .command('rules')
    .description(text('show the rules in force, and where each setting came from', '显示生效的规则及各项设置的来源'))
    .option('-C, --cwd <folder>', text('the project to look at', '要查看的项目'))
    .addOption(json())
    .addHelpText('after', examples(['gitkeel rules', 'gitkeel rules --json']))
    .action((options) => exit(showRules(options)))
}

function addLint(program: Command): void {
  const format = new Option('--format <format>', text('how to print the findings', '结果的输出格式'))
  program
    .command('lint')
    .description(
      text('check scripts, git hooks, package.json and workflows', '检查脚本、git 钩子、package.json 和工作流'),
    )
    .argument('[paths...]', text('files or folders', '文件或目录'), ['.'])
    .addOption(format.choices(['text', 'json', 'sarif']).default('text'))
    .addOption(json().implies({ format: 'json' }))
    .addHelpText(
      'after',
      examples(['gitkeel lint .', 'gitkeel lint --format sarif . > gitkeel.sarif'], {
        en: 'To waive a rule for one line, put "# gitkeel-ignore RULE" on it or above it.\nExits 0 when clean, 1 for findings, 2 when a path cannot be read.',
        zh: '在某行末尾或其上一行写“# gitkeel-ignore 规则名”，即可对该行豁免此规则。\n退出码：无问题为 0，有问题为 1，路径无法读取为 2。',
      }),
    )
    .action((paths, options) => exit(lint(paths, options)))
}

/** Only for the list of commands: the bin hands this one to another program. */
function addReview(program: Command): void {
  program.command('review').description(say(REVIEW_SUMMARY))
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
    const command = program
      .command(action)
      .description(descriptions[action])
      .addArgument(targets.choices(TARGETS))
      .addOption(user.conflicts('project'))
      .option('--project', text('for this project (the default for git)', '仅用于当前项目（git 的默认值）'))
      .option('-n, --dry-run', text('show the change and write nothing', '只显示改动，不写入'))
      .addOption(json())
      .addHelpText(
        'after',
        examples([`gitkeel ${action} claude codex`, `gitkeel ${action} gemini git --project --dry-run`]),
      )
      .action((names, options) => exit(changeHooks(action, names, options)))
    if (action === 'install') command.addOption(yes())
  }
}

function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description(
      text('run each installed hook on a real event, and say what is wrong', '用真实事件运行已安装的钩子，并指出问题'),
    )
    .addOption(json())
    .addHelpText(
      'after',
      examples(['gitkeel doctor'], { en: 'Exits 1 when something is wrong.', zh: '发现问题时退出码为 1。' }),
    )
    .action((options) => exit(doctor(options)))
}

function addAllow(program: Command): void {
  program
    .command('allow')
    .description(text('let a call that needed your approval through, once', '放行一次需要你批准的调用'))
    .argument('<code>', text('from the denial that the agent got', '智能体收到的拒绝信息中的代码'))
    .addOption(yes())
    .addOption(json())
    .addHelpText(
      'after',
      examples(['gitkeel allow 4f09c2'], { en: 'Exits 1 when you say no.', zh: '选择不放行时退出码为 1。' }),
    )
    .action((code, options) => exit(allow(code, options)))
}

function addLog(program: Command): void {
  const source = new Option('--source <source>', text('only from this agent', '只显示此智能体的记录'))
  program
    .command('log')
    .description(text('show recent denials and questions', '显示最近的拒绝与询问'))
    .option('-n, --limit <count>', text('how many of the latest', '显示最近多少条'), positiveInteger, 50)
    .option('--rule <rule>', text('only for this rule', '只显示此规则的记录'))
    .addOption(source.choices(['dsh', ...AGENT_NAMES]))
    .addOption(json())
    .addHelpText('after', examples(['gitkeel log', 'gitkeel log --rule force-push -n 5 --json']))
    .action((options) => exit(showLog(options)))
}
