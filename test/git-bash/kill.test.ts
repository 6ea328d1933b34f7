import { expect, test } from 'vitest'
import { killTree, parseProcesses } from '../../src/git-bash/kill.ts'

test('reads the table that MSYS ps prints', () => {
  const listing = [
    '      PID    PPID    PGID     WINPID   TTY         UID    STIME COMMAND',
    '     1201       1    1201      18344  ?         197609 10:02:11 /usr/bin/bash',
    'I    1204    1201    1201       9120  cons0     197609   Mar  3 /c/Program Files/nodejs/node',
    'S 1048576    1201    1201    4194300  pty0      197609 10:02:12 /d/工具/a 1 2 3 4',
    '     1207    1201    1201       7788  ?         197609 10:02:13 /usr/bin/sleep <defunct>',
    '',
  ].join('\r\n')
  expect(parseProcesses(listing)).toEqual([
    { pid: 1201, ppid: 1, pgid: 1201, winpid: 18344 },
    { pid: 1204, ppid: 1201, pgid: 1201, winpid: 9120 },
    { pid: 1048576, ppid: 1201, pgid: 1201, winpid: 4194300 },
  ])
})

const SHELL = 10
const winpidOf = (pid) => pid + 5000

/** A process table in which the host's kill reaches only the shell, and orphans pass to process 1. */
function simulate(rows, { immortal = [], forksOnDeath = {} } = {}) {
  let table = rows.map(([pid, ppid, pgid]) => ({ pid, ppid, pgid }))
  function end(pid) {
    if (immortal.includes(pid)) return
    const { pgid } = table.find((row) => row.pid === pid) ?? {}
    if (forksOnDeath[pid]) table.push({ pid: forksOnDeath[pid], ppid: pid, pgid })
    table = table.filter((row) => row.pid !== pid).map((row) => (row.ppid === pid ? { ...row, ppid: 1 } : row))
  }
  return {
    alive: () => table.map(({ pid }) => pid),
    shell: { shellPid: () => SHELL, terminate: () => end(SHELL) },
    control: {
      list: async () =>
        table.map(({ pid, ppid, pgid }) => `  ${pid} ${ppid} ${pgid} ${winpidOf(pid)} ? 1 /bin/x\n`).join(''),
      kill: async (winpids) =>
        table.filter(({ pid }) => winpids.includes(winpidOf(pid))).forEach(({ pid }) => end(pid)),
    },
  }
}

// oxfmt-ignore
test.for([
  { name: 'a pipeline', rows: [[11, 10, 10], [12, 10, 10]], left: [] },
  { name: 'an orphan in the group', rows: [[11, 1, 10]], left: [] },
  { name: 'timeout, which leads a group of its own', rows: [[11, 10, 11], [12, 11, 11], [13, 1, 11]], left: [] },
  { name: 'a grandchild listed before its parent', rows: [[13, 12, 13], [12, 11, 12], [11, 10, 11]], left: [] },
  { name: 'a child forked during the kill', rows: [[11, 10, 10]], forksOnDeath: { 11: 12 }, left: [] },
  { name: "another session's shell", rows: [[20, 1, 20], [21, 20, 20]], left: [20, 21] },
  { name: 'a daemon that has left', rows: [[11, 1, 11]], left: [11] },
  { name: 'a child that will not end', rows: [[11, 10, 10]], immortal: [11], left: [11], reported: [5011] },
])('killing a shell with $name leaves $left', async ({ rows, left, reported = [], ...quirks }) => {
  const { shell, control, alive } = simulate([[SHELL, 1, SHELL], ...rows], quirks)
  expect(await killTree(shell, control)).toEqual(reported)
  expect(alive()).toEqual(left)
})

test('the shell is ended even when ps fails', async () => {
  const { shell, control, alive } = simulate([[SHELL, 1, SHELL]])
  await expect(killTree(shell, { ...control, list: () => Promise.reject(new Error('no ps')) })).rejects.toThrow('no ps')
  expect(alive()).toEqual([])
})

test('a shell that gives its id only after the first listing still loses its children', async () => {
  const { shell, control, alive } = simulate([
    [SHELL, 1, SHELL],
    [11, SHELL, SHELL],
  ])
  await killTree({ ...shell, shellPid: () => (alive().includes(SHELL) ? undefined : SHELL) }, control)
  expect(alive()).toEqual([])
})
