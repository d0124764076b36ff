import { utilityProcess } from 'electron'
import { join } from 'node:path'
import type { Launch } from '../jobs/child.ts'

export const launch: Launch = () => {
  const child = utilityProcess.fork(join(import.meta.dirname, 'worker.js'), [], { serviceName: 'Relata job' })
  return {
    send: (message) => child.postMessage(message),
    onMessage: (listener) => void child.on('message', listener),
    onExit: (listener) => void child.once('exit', () => listener()),
    kill() {
      // A process that is still starting cannot be killed yet.
      if (!child.kill()) child.once('spawn', () => child.kill())
    },
  }
}
