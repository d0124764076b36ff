import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { basename } from 'node:path'
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { replaceFile } from './export.ts'

export interface Download {
  readonly url: string
  readonly sha256: string
  readonly bytes: number
  readonly path: string
}

/** Fetches the files that are not there yet. A file gets its name only once its checksum has been checked. */
export async function download(
  { files }: { files: readonly Download[] },
  { signal, progress }: WorkContext,
): Promise<void> {
  const missing = files.filter(({ path }) => !existsSync(path))
  const total = missing.reduce((sum, { bytes }) => sum + bytes, 0)
  let received = 0
  for (const { url, sha256, bytes, path } of missing) {
    const failure = (cause: string) => new RelataError('storage', `${url} could not be downloaded: ${cause}.`)
    await replaceFile(path, async (draft) => {
      await using file = await open(draft, 'w')
      const digest = createHash('sha256')
      const end = received + bytes
      try {
        const response = await fetch(url, { signal })
        if (!response.ok || !response.body) throw failure(`the server answered ${response.status}`)
        for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
          if ((received += chunk.length) > end) break
          await file.write(chunk)
          digest.update(chunk)
          progress({ stage: `Downloading ${basename(path)}`, fraction: received / total })
        }
      } catch (error) {
        throw error instanceof TypeError
          ? failure('the connection failed; check that you are online, and try again')
          : error
      }
      if (digest.digest('hex') !== sha256)
        throw failure('what came is not the expected file, so it was discarded')
    })
  }
}
