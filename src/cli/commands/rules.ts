import { shorten } from '../../guard/wording.ts'
import { DECISIONS } from '../../report/labels.ts'
import { printable } from '../../report/paint.ts'
import { renderTable } from '../../report/layout.ts'
import { folderFrom } from '../input.ts'
import { paint, print, printJson, say, warn, type ExitCode } from '../output.ts'
import { settingsInForce, type SettingsInForce } from '../settings-in-force.ts'
import { shortPath } from '../short-path.ts'

export function showRules({ cwd, json }: { readonly cwd?: string; readonly json?: boolean }): ExitCode {
  const inForce = settingsInForce(folderFrom(cwd))
  if (json) printJson(inForce)
  else print(render(inForce))
  for (const problem of inForce.problems) warn(problem)
  return inForce.problems.length === 0 ? 0 : 1
}

function render({ rules, settings, userFile }: SettingsInForce): string {
  const heading = (en: string, zh: string): string => paint('bold', say({ en, zh }))
  const from = (origin: string): string =>
    origin === 'default' ? paint('dim', say({ en: 'default', zh: '默认' })) : shortPath(origin)
  const ruleRows = rules.map(({ id, level, origin, summary }) => [
    id,
    paint(DECISIONS[level].colour, say(DECISIONS[level])),
    from(origin),
    paint('dim', summary),
  ])
  const settingRows = settings.map(({ name, value, origin }) => [
    name,
    printable(shorten(JSON.stringify(value), 48)),
    from(origin),
  ])
  return [
    renderTable([
      [heading('Rule', '规则'), heading('Level', '级别'), heading('From', '来源'), heading('Stops', '针对')],
      ...ruleRows,
    ]),
    renderTable([[heading('Setting', '设置'), heading('Value', '取值'), heading('From', '来源')], ...settingRows]),
    say({
      en: `Your settings go in ${shortPath(userFile)}, a project's in .gitkeel.json.`,
      zh: `个人设置写在 ${shortPath(userFile)}，项目设置写在 .gitkeel.json。`,
    }),
  ].join('\n\n')
}
