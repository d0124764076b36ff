/** Serves the page's files from `app://relata`, under a strict content security policy. */
import { protocol } from 'electron'
import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'

export const origin = 'app://relata'

const folder = join(import.meta.dirname, '../renderer')

const policy = [
  "default-src 'none'",
  "script-src 'self'",
  // Observable Plot and Radix write style elements.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const mediaTypes: Readonly<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
}

async function respond({ url }: Request): Promise<Response> {
  // Parsing resolves every "..", and the path is never decoded, so it cannot leave the folder.
  const { pathname } = new URL(url)
  const type = mediaTypes[extname(pathname)]
  const body = await readFile(join(folder, pathname)).catch(() => undefined)
  if (!type || !body) return new Response(null, { status: 404 })
  return new Response(body, {
    headers: { 'Content-Type': type, 'Content-Security-Policy': policy, 'X-Content-Type-Options': 'nosniff' },
  })
}

/** Must be called before the app is ready. */
export function declareScheme() {
  protocol.registerSchemesAsPrivileged([{ scheme: 'app', privileges: { standard: true, secure: true } }])
}

export function serveRenderer() {
  protocol.handle('app', respond)
}
