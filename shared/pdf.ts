/** How PDF.js opens a document, both to read its text and to draw it: it fetches nothing, and runs nothing of the file's. */
export function getPdfOptions(readResource: (name: string) => Promise<Uint8Array | null>) {
  return {
    BinaryDataFactory: class {
      async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
        const bytes = await readResource(filename)
        if (!bytes) throw new Error(`There is no ${filename}.`)
        return bytes
      }
    },
    useWorkerFetch: false,
    useWasm: false,
    useSystemFonts: true,
    enableXfa: false,
    verbosity: 0,
  }
}
