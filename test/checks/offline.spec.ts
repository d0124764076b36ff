/** `npm run check:offline`: under strace, the main job attempts no connection and no name look-up. */
import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { ensureElectron } from '../../scripts/setup/electron.mjs'
import { makeTinyEncoder } from '../e2e/support/encoder.ts'
import { expect, test } from '../e2e/support/index.ts'
import { commandLine, jobInWindow, jobOnCommandLine, trainNetworkInWindow } from '../e2e/support/main-job.ts'
import { root, scratchFile, scratchFolder } from '../support/files.ts'
import { wrap } from './wrap.ts'

/** Any Internet address, even on loopback, where a resolver or a proxy may listen; and the system's name services. */
const attempt = /sa_family=AF_INET|sun_path="[^"]*(nscd|resolve|avahi)/

/** A program that runs a command and all its descendants under strace. */
function traced(...command: string[]) {
  const log = scratchFile('trace', '')
  const calls = 'connect,sendto,sendmsg,sendmmsg'
  return {
    program: wrap('strace', '--follow-forks', '--seccomp-bpf', `--trace=${calls}`, '-Ao', log, ...command),
    attempts: () =>
      readFileSync(log, 'utf8')
        .split('\n')
        .filter((line) => attempt.test(line)),
  }
}

function tracedCommandLine(env: NodeJS.ProcessEnv = {}) {
  const { program, attempts } = traced(process.execPath, join(root, 'scripts/relata.mjs'))
  const cwd = scratchFolder()
  return { ...commandLine(program, { cwd, env: { ...process.env, RELATA_HOME: cwd, ...env } }), attempts }
}

test.beforeAll(() => {
  expect(Object.keys(networkInterfaces()), 'Run this by npm run check:offline').toEqual(['lo'])
  // The product must see to this itself.
  delete process.env.ORT_DISABLE_TELEMETRY
})

test('the command line stays offline', async () => {
  const cli = tracedCommandLine()
  await jobOnCommandLine(cli)
  const encoder = `--set=encoder=${await makeTinyEncoder()}`
  await cli.run('train', 'study.relata', '--model=transformer', encoder, '--set=epochs=1')
  expect(cli.attempts()).toEqual([])
})

test('the window stays offline', async ({ launch }) => {
  const { program, attempts } = traced(await ensureElectron(), root)
  const app = await launch({ executablePath: program })
  await jobInWindow(app)
  await trainNetworkInWindow(app)
  // Chromium starts some of its services a minute late.
  await setTimeout(70_000)
  await app.close()
  expect(attempts()).toEqual([])
})

test("a connection to our own server is seen, from a job and from Chromium's network process", async ({
  launch,
}) => {
  const server = createServer((_request, response) => response.writeHead(404).end()).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  const address = `http://127.0.0.1:${port}`

  const cli = tracedCommandLine({ RELATA_MIRROR: address })
  await expect(cli.run('download', 'semeval')).rejects.toThrow()
  expect(cli.attempts().join()).toContain(`htons(${port})`)

  const { program, attempts } = traced(await ensureElectron(), root)
  const app = await launch({ executablePath: program })
  await app.electron.evaluate(async ({ session }, url) => {
    await session.fromPartition('control').fetch(url)
  }, address)
  await app.close()
  expect(attempts().join()).toContain(`htons(${port})`)
  server.close()
})

test('a look-up at our own name server is seen', async () => {
  const server = createSocket('udp4').bind(53, '127.0.0.1')
  await once(server, 'listening')
  const script = `const resolver = new dns.promises.Resolver({ timeout: 100, tries: 1 })
    resolver.setServers(['127.0.0.1'])
    resolver.resolve4('relata.test').catch(() => console.log('{}'))`
  const { program, attempts } = traced(process.execPath, '-e', script, '--')
  await commandLine(program, { cwd: root }).run()
  expect(attempts().join()).toContain('htons(53)')
  server.close()
})
