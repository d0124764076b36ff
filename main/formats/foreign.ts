/** Layouts that Relata knows but does not read. Naming them keeps them from passing for prose or for a table. */
import { firstLines } from './common/files.ts'
import { findRoot } from './common/xml.ts'
import type { FileSample } from './format.ts'

const bratLine = /^(T\d+\t\S+ \d+ \d+[\t;]|R\d+\t\S+ \w+:[TE]\d+ )/

/** The cause for which a file that is not JSON is refused, if it has one of the layouts. */
export function describeForeignText({ text }: FileSample): string | undefined {
  if (/^\s*<(\?xml|xmi:XMI|collection[\s>])/.test(text))
    return `it is XML with the root <${findRoot(text)?.slice(0, 40) ?? ''}>, in a layout that Relata does not read.`
  const lines = firstLines(text, 20).filter(({ length }) => length < 2000)
  const isBrat = lines.filter((line) => bratLine.test(line)).length > 0.7 * lines.length
  return isBrat ? 'it is brat annotation; give it the extension .ann and the name of its text.' : undefined
}
