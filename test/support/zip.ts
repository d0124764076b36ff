import { zipSync } from 'fflate'

/** Unless asked, the files are not compressed, so that damage to the archive reaches their content. */
export const makeZip = (
  files: Readonly<Record<string, string | Uint8Array>>,
  { deflate = false } = {},
): Buffer =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])),
      { level: deflate ? 6 : 0 },
    ),
  )
