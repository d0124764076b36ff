/** The built job process, with its use of the machine on every message that it sends. */
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { root } from '../../../support/files.ts'

const send = process.send!.bind(process)
process.send = (message: object) => send({ ...message, usage: process.resourceUsage() })
await import(pathToFileURL(join(root, 'out/main/worker.js')).href)
