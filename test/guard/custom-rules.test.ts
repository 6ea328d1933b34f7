import { beforeAll, expect, test } from 'vitest'
import { readSettings } from '../../src/config/read-settings.ts'
import { inspect } from '../../src/guard.ts'
import { isolateGit, rulesBrokenBy, sharedRepository } from '../support/guard.ts'
import { createRepository, temporaryDirectory } from '../support/repository.ts'

beforeAll(isolateGit)

const rule = (id, on, conditions = {}) => ({ id, on, decision: 'deny', message: 'No.', ...conditions })

const customRules = [
  rule('no-destroy', ['terraform destroy', 'tofu destroy']),
  rule('no-approve', 'terraform apply', { options: ['-auto-approve'] }),
  rule('prod', 'kubectl delete', { options: ['-n=prod*', '--namespace=prod*'], withoutOptions: ['--dry-run'] }),
  rule('buckets', 'aws s3 rm', { operands: ['s3://*'], withoutOperands: ['s3://scratch/*'] }),
  rule('no-sweep', 'git add', { options: ['-A'] }),
]

const project = sharedRepository({ '.gitkeel.json': JSON.stringify({ customRules }), 'app/a': '' })

test.for([
  ['terraform -chdir=infra destroy', ['no-destroy']],
  ['t=tofu; sudo bash -c "$t destroy"', ['no-destroy']],
  ['& terraform.exe destroy', ['no-destroy'], 'pwsh'],
  ['terraform destroy "unclosed', ['unreadable']],
  ['echo terraform destroy; terraform plan -destroy', []],
  ['terraform destroy -help', []],
  ['terraform apply --auto-approve', ['no-approve']],
  ['terraform apply -auto-approve=false', []],
  ['kubectl --context eu -n prod-2 delete pod web', ['prod']],
  ['kubectl delete pod web --namespace="prod-$REGION"', ['prod']],
  ['kubectl delete pod prod -n dev', []],
  ['kubectl -n prod get pod delete', []],
  ['aws --profile ops s3 rm "s3://data/$KEY"', ['buckets']],
  ['aws s3 rm s3://scratch/a', []],
  ['git -C app add --all', ['no-sweep']],
  ['git add a.txt', []],
])('%s breaks %j, wherever the rules are defined', ([command, rules, shell]) => {
  expect(rulesBrokenBy(command, { cwd: `${project.path}/app`, shell })).toEqual(rules)
  expect(rulesBrokenBy(command, { cwd: '/', config: { customRules }, shell })).toEqual(rules)
})

test('an unknown value is left to the setting "unresolved"', () => {
  const decisionWith = (unresolved) =>
    inspect('kubectl delete pod web -n "$NS"', { cwd: project.path, config: { unresolved } }).decision
  expect(['allow', 'ask'].map(decisionWith)).toEqual(['allow', 'ask'])
})

test("a project's rules apply to a command that moves into it, or out of it", () => {
  const elsewhere = temporaryDirectory()
  expect(rulesBrokenBy(`cd "${project.path}/app" && terraform destroy`, { cwd: elsewhere })).toEqual(['no-destroy'])
  expect(rulesBrokenBy(`cd ${elsewhere} && terraform destroy`, { cwd: project.path })).toEqual(['no-destroy'])
  expect(rulesBrokenBy('terraform destroy', { cwd: elsewhere })).toEqual([])
})

test("a project can replace neither the user's rule nor a built-in one", () => {
  const own = [rule('no-destroy', 'true'), rule('force-push', 'true')]
  const file = JSON.stringify({ customRules: own, rules: { 'no-destroy': 'off' } })
  const options = { cwd: createRepository({ '.gitkeel.json': file }).path, config: { customRules } }
  expect(rulesBrokenBy('terraform destroy; git push -f origin dev', options)).toEqual(['no-destroy', 'force-push'])
})

test.for([
  [{ decision: 'block' }, '"customRules[0].decision" must be'],
  [{ message: null }, '"customRules[0].message" is missing'],
  [{ options: ['force', '--all'] }, '"customRules[0].options[0]" must be one option'],
  [{ operand: ['x'] }, '"customRules[0].operand" is not a known key'],
  [{ id: 'secret?' }, '"customRules[0].id" must be in kebab-case'],
])('an entry with %j is reported, and asks about every use', ([fault, problem]) => {
  const { settings, problems } = readSettings({ customRules: [{ ...rule('mine', 'helm uninstall'), ...fault }] })
  expect(problems.map(({ message }) => message.en)).toEqual([expect.stringContaining(problem)])
  expect(inspect('helm uninstall web', { cwd: '/', config: settings }).decision).toBe('ask')
})
