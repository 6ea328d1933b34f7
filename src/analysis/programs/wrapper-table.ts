import type { Wrapper, WrapperOption } from './wrappers.ts'

const valued = (short?: string, role?: WrapperOption['role']): WrapperOption => ({ short, value: 'required', role })
const flag = (short: string, role: WrapperOption['role']): WrapperOption => ({ short, role })
/** Options that take a value and have no long name. */
const letters = (short: string) => ({ letters: { ...valued(short), shortOnly: true } })

const PLAIN: Wrapper = {}
const RUN: Wrapper = { subcommands: ['run'] }
const EXEC: Wrapper = { subcommands: ['exec'] }
const TIMEOUT: Wrapper = { operands: 1, options: { 'kill-after': valued('k'), signal: valued('s') } }
const NPX: Wrapper = { options: { package: valued('p'), workspace: valued('w'), prefix: valued() } }
const PROXYCHAINS: Wrapper = { options: letters('f') }
const SWITCH_USER = {
  command: valued('c', 'script'),
  'session-command': valued('', 'script'),
  group: valued('g'),
  'supp-group': valued('G'),
  shell: valued('s'),
  'whitelist-environment': valued('w'),
}

export const WRAPPERS: Readonly<Record<string, Wrapper>> = {
  // The environment and the user
  env: {
    assignments: true,
    options: {
      'ignore-environment': flag('i', 'clear'),
      unset: valued('u', 'unset'),
      chdir: valued('C', 'directory'),
      'split-string': valued('S', 'split'),
      argv0: valued('aP'),
    },
  },
  'cross-env': { assignments: true },
  sudo: {
    assignments: true,
    options: {
      chdir: valued('D', 'directory'),
      user: valued('u'),
      group: valued('g'),
      host: valued('h'),
      prompt: valued('p'),
      'close-from': valued('C'),
      chroot: valued('R'),
      role: valued('r'),
      type: valued('t'),
      'command-timeout': valued('T'),
      'other-user': valued('U'),
      list: flag('l', 'inert'),
      edit: flag('e', 'inert'),
      validate: flag('vV', 'inert'),
    },
  },
  doas: { options: letters('uaC') },
  su: { program: 'never', options: SWITCH_USER },
  runuser: { options: { ...SWITCH_USER, user: valued('u') } },
  gosu: { operands: 1 },
  pkexec: { options: { user: valued('u') } },
  sg: { operands: 1, program: 'joined', options: { command: valued('c', 'script') } },
  setpriv: { options: { reuid: valued(), regid: valued(), groups: valued() } },
  chroot: { operands: 1, options: { userspec: valued(), groups: valued() } },
  fakeroot: PLAIN,
  linux64: PLAIN,
  setarch: { operands: 1 },
  unshare: { options: { wd: valued('w', 'directory'), root: valued('R'), setuid: valued('S'), setgid: valued('G') } },

  // Time, priority and locks
  time: { options: { format: valued('f'), output: valued('o') } },
  timeout: TIMEOUT,
  gtimeout: TIMEOUT,
  nice: { options: { adjustment: valued('n') } },
  ionice: { options: { class: valued('c'), classdata: valued('n'), pid: valued('pPu', 'inert') } },
  chrt: { operands: 1, options: { pid: flag('p', 'inert') } },
  taskset: { operands: 1, options: { pid: flag('p', 'inert') } },
  prlimit: { options: { pid: valued('p', 'inert'), output: valued('o') } },
  flock: {
    operands: 1,
    options: {
      command: valued('c', 'script'),
      timeout: valued('w'),
      wait: valued(),
      'conflict-exit-code': valued('E'),
    },
  },
  watch: { program: 'joined', options: { interval: valued('n'), equexit: valued('q'), exec: flag('x', 'direct') } },
  faketime: { operands: 1 },
  eatmydata: PLAIN,
  caffeinate: { options: letters('tw') },

  // Sessions, terminals and output
  nohup: PLAIN,
  setsid: PLAIN,
  stdbuf: { options: { input: valued('i'), output: valued('o'), error: valued('e') } },
  unbuffer: PLAIN,
  chronic: PLAIN,
  winpty: PLAIN,
  script: { program: 'never', options: { command: valued('c', 'script'), ...letters('IOBTmEo') } },
  'xvfb-run': { options: { 'server-args': valued('s'), 'server-num': valued('n'), ...letters('efpw') } },
  rtk: { subcommands: ['', 'proxy', 'err', 'test', 'summary'] },

  // zsh's own words, for where the agent's shell is not known
  noglob: PLAIN,
  nocorrect: { assignments: true },
  '-': PLAIN,
  repeat: { operands: 1 },

  // Tracing, networks and other systems
  strace: { options: letters('abeEIoOpPsSuX') },
  ltrace: { options: letters('aADeFlnopsux') },
  'ssh-agent': { options: letters('aEPt') },
  sshpass: { options: letters('pfdP') },
  proxychains: PROXYCHAINS,
  proxychains4: PROXYCHAINS,
  torsocks: PLAIN,
  busybox: PLAIN,
  wsl: { options: { distribution: valued('d'), user: valued('u'), cd: valued('', 'directory') } },

  // A project's tools and secrets
  direnv: { ...EXEC, operands: 1 },
  mise: { subcommands: ['exec', 'x'], afterSeparator: true },
  dotenv: { afterSeparator: true },
  doppler: { ...RUN, afterSeparator: true },
  op: { ...RUN, afterSeparator: true },
  uv: {
    ...RUN,
    options: { directory: valued('', 'directory'), with: valued(), project: valued(), python: valued('p') },
  },
  poetry: RUN,
  pipenv: RUN,
  conda: { ...RUN, options: { name: valued('n'), prefix: valued('p'), cwd: valued('', 'directory') } },
  bundle: EXEC,
  asdf: EXEC,
  npx: NPX,
  bunx: NPX,
  corepack: PLAIN,
  pnpm: EXEC,
  yarn: EXEC,
}
