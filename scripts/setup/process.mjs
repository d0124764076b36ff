import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'

/** @typedef {[string, ...string[]]} Command A program and its arguments. */

export const root = resolve(import.meta.dirname, '../..')

/** False where npm has installed us: there are no sources, and the folder may be read-only. */
export const isCheckout = existsSync(join(root, 'main'))

/** @type {unknown} */
const parsed = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
export const manifest = /** @type {{ version: string, devDependencies: { electron: string } }} */ (parsed)

/** A failure whose message says all there is to say, so no stack is shown. */
export class SetupError extends Error {}

/**
 * Set-up speaks on standard error, leaving standard output to the command it prepares.
 * @param {string} message
 */
export function announce(message) {
  process.stderr.write(`${message}\n`)
}

/**
 * Runs one step of set-up to its end.
 * @param {Command} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function step([program, ...args], options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], ...options })
  if (status !== 0) throw new SetupError(`${[program, ...args].join(' ')} failed. ${error?.message ?? ''}`)
}

const signals = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])

/**
 * Runs a command in this process's place: signals reach it, and if it fails, this process ends the same way.
 * @param {Command} command
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export async function delegate([program, ...args], options) {
  const child = spawn(program, args, { cwd: root, stdio: 'inherit', ...options })
  const forward = (/** @type {NodeJS.Signals} */ signal) => child.kill(signal)
  for (const signal of signals) process.on(signal, forward)
  await once(child, 'exit')
  for (const signal of signals) process.off(signal, forward)

  if (child.signalCode) process.kill(process.pid, child.signalCode)
  if (child.exitCode !== 0) process.exit(child.exitCode ?? 1)
}

/**
 * Runs a script's body, reporting a failed set-up in one sentence.
 * @param {() => Promise<unknown>} body
 */
export async function script(body) {
  try {
    await body()
  } catch (error) {
    if (!(error instanceof SetupError)) throw error
    announce(error.message)
    process.exitCode = 1
  }
}

/** Where the user typed the command: npm moves to the package's folder before it runs a script. */
export const callerFolder = () => process.env.INIT_CWD ?? process.cwd()
