import { fork } from 'node:child_process'
import type { Launch } from '../jobs/child.ts'

/** Starts job processes from a script, on the runtime that runs this one. Standard output stays the command's. */
export const forking =
  (worker: string): Launch =>
  () => {
    const child = fork(worker, {
      serialization: 'advanced',
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
    return {
      // A message to a process that has died is lost, which its exit reports.
      send: (message) => void child.send(message, () => undefined),
      onMessage: (listener) => void child.on('message', listener),
      onExit: (listener) => void child.once('exit', listener).once('error', listener),
      kill: () => void child.kill('SIGKILL'),
    }
  }
