/** A section as a table for `\input`, in the style of booktabs, with its provenance in the caption. */
import {
  describeProvenance,
  type MarkedSentence,
  type ReportSection,
} from '../../../shared/views/report-sections.ts'
import { getColumns, printable, type Column } from './columns.ts'
import { fitMatrix } from './matrix.ts'
import { cutSentence } from './sentences.ts'

/** How many rows fit a table that floats on one page, and how many characters fit a line. */
const fits = { rows: 35, characters: 100 }

const commands: Readonly<Record<string, string>> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '`': '\\textasciigrave{}',
  '"': '\\texttt{\\char34}',
  // At the start of a row, LaTeX would read these as arguments of the line break before it.
  '[': '{[}',
  ']': '{]}',
  '*': '{*}',
  // pdfLaTeX has these only in mathematics.
  '−': '$-$',
  '±': '$\\pm$',
  '→': '$\\rightarrow$',
  '≤': '$\\leq$',
  '≥': '$\\geq$',
}

/** The small Greek letters from α on, as mathematics names them. It has no omicron, which looks like "o". */
const greek =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho varsigma sigma tau upsilon phi chi psi omega'.split(
    ' ',
  )

/** A longer word may be broken between lines, so that it stays in its column. */
const longestWord = 16

const escapeCharacters = (text: string): string =>
  text
    .replace(/./gu, (character) => commands[character] ?? character.replace(/[#$%&_{}]/, '\\$&'))
    // LaTeX would join two of these into a ligature, such as a dash.
    .replace(/([-',])(?=\1)/g, '$1{}')
    // A Greek letter that stands alone is a symbol, which pdfLaTeX has only in mathematics.
    .replace(
      /(?<!\p{sc=Greek})[α-ω](?!\p{sc=Greek})/gu,
      (letter) => `$\\${greek[letter.charCodeAt(0) - 0x3b1] ?? ''}$`,
    )

/** Escapes text that is printable already. Spaces at its ends are kept. */
const escapeWords = (text: string): string =>
  text.replace(/\S+/g, (word) => {
    const parts =
      word.length > longestWord ? (word.match(/(?:[^-_/.:]\p{M}*){1,12}[-_/.:]?|./gu) ?? []) : [word]
    return parts.map(escapeCharacters).join('\\allowbreak{}')
  })

export const escapeLatex = (text: string): string => escapeWords(printable(text))

/** Sets the entities in bold, in brackets that carry their numbers. */
const markSentence = (sentence: MarkedSentence): string =>
  cutSentence(sentence)
    .flatMap(({ text, within, opens, closes }) => [
      ...opens.map(() => '{[}'),
      within.length > 0 ? `\\textbf{${escapeWords(text)}}` : escapeWords(text),
      ...closes.map((entity) => `{]}\\textsubscript{${entity}}`),
    ])
    .join('')

/** These lines hold only inside the table's group. */
const lenience = [
  '% pdfLaTeX prints ? for a character that it lacks. For other scripts, use XeLaTeX or LuaLaTeX.',
  '\\def\\TextSymbolUnavailable#1{?\\GenericWarning{}{LaTeX Warning: A character is printed as ?}}',
  '\\expandafter\\let\\csname UTFviii@undefined@err\\endcsname\\TextSymbolUnavailable',
]

export function latexTable(whole: ReportSection, label: string): string {
  const section = fitMatrix(whole)
  const { title, provenance, note = '', warnings = [], isMatrix } = section
  const columns = getColumns(section)
  const row = (cells: readonly string[]) => `${cells.join(' & ')} \\\\`
  const head = ['\\toprule', row(columns.map(({ name }) => escapeLatex(name))), '\\midrule']
  const body = section.rows.map((_, index) =>
    row(
      columns.map(({ cells, sentences }, column) => {
        const cell = sentences[index] ? markSentence(sentences[index]) : escapeLatex(cells[index] ?? '')
        if (!isMatrix) return cell
        return cell === '0' ? '$\\cdot$' : column === index + 1 ? `\\textbf{${cell}}` : cell
      }),
    ),
  )
  const about = [`${title}.`, describeProvenance(provenance), note].join(' ')
  const caption = `\\caption[{${escapeLatex(title)}}]{${escapeLatex(about)}}\\label{tab:${label}}`
  const footnote =
    warnings.length > 0
      ? [
          `\\par\\smallskip{\\footnotesize\\raggedright\\noindent\\textit{Warnings.} ${escapeLatex(warnings.join(' '))}\\par}`,
        ]
      : []
  const layout = isMatrix ? getMatrixLayout(columns) : getLayout(columns)
  const size =
    isMatrix && columns.length > 11
      ? '\\scriptsize\\setlength{\\tabcolsep}{2pt}'
      : columns.length > 8
        ? '\\footnotesize\\setlength{\\tabcolsep}{3pt}'
        : '\\small\\setlength{\\tabcolsep}{4pt}'
  const isLong =
    !isMatrix && (body.length > fits.rows || columns.some((column) => getWidth(column) > fits.characters))
  const tabular = [`\\begin{tabular}{${layout}}`, ...head, ...body, '\\bottomrule', '\\end{tabular}']
  const lines = isLong
    ? [
        '% Needs \\usepackage{array,booktabs,longtable}.',
        `\\begingroup${size}\\setlength{\\LTcapwidth}{\\linewidth}`,
        ...lenience,
        `\\begin{longtable}{${layout}}`,
        ...[`${caption} \\\\`, ...head, '\\endfirsthead', ...head, '\\endhead', ...body, '\\bottomrule'],
        '\\end{longtable}',
        ...footnote,
        '\\endgroup',
      ]
    : [
        '% Needs \\usepackage{array,booktabs}.',
        '\\begin{table*}',
        ...lenience,
        `\\centering${size}`,
        `${caption}\\smallskip`,
        ...(isMatrix ? shrinkToFit(tabular) : tabular),
        ...footnote,
        '\\end{table*}',
      ]
  return `${lines.join('\n')}\n`
}

/** A document of all the tables. They do not float there, so they keep the report's order. */
export const latexDocument = (
  files: readonly string[],
): string => String.raw`% Compile with: pdflatex report.ltx
\documentclass{article}
\usepackage{array,booktabs,graphicx,longtable}
\ifdefined\Umathcode\else\IfFileExists{lmodern.sty}{\usepackage{lmodern}\usepackage[T1]{fontenc}}{}\fi
\usepackage[margin=2cm]{geometry}
\makeatletter
\renewenvironment{table*}{\par\noindent\minipage{\linewidth}\def\@captype{table}}{\endminipage\par\bigskip\bigskip}
\makeatother
\raggedbottom
\begin{document}
${files.map((file) => `\\input{${file}}`).join('\n')}
\end{document}
`

/** The counts keep their natural width, and long names wrap. */
const getMatrixLayout = ([names, ...counts]: readonly Column[]): string =>
  (names && getWidth(names) > 30 ? '>{\\raggedright\\arraybackslash}p{17em}' : 'l') +
  'r'.repeat(counts.length)

/** Scales a table down to the line, if it is wider and `graphicx` is loaded. */
const shrinkToFit = (tabular: readonly string[]): string[] => [
  '% Load graphicx too, and the table shrinks to fit the line.',
  '\\providecommand{\\resizebox}[3]{#3}\\sbox0{%',
  ...tabular,
  '\\unskip}\\ifdim\\wd0>\\linewidth\\resizebox{\\linewidth}{!}{\\usebox0}\\else\\usebox0\\fi',
]

/** A column's least width, in characters. Its heading may be broken between words. */
const getWidth = ({ name, cells }: Column) =>
  [...name.split(' '), ...cells].reduce((most, { length }) => Math.max(most, length), 1)

/**
 * Writes the column specification. If the cells do not fit side by side, each column gets a fraction of the line and
 * wraps.
 */
function getLayout(columns: readonly Column[]): string {
  const sum = (widths: readonly number[]) => widths.reduce((all, width) => all + width + 2, 0)
  const natural = columns.map((column) => Math.max(getWidth(column), column.name.length))
  if (sum(natural) <= 0.8 * fits.characters)
    return columns.map(({ numeric }) => (numeric ? 'r' : 'l')).join('')
  const widths = columns.map((column) =>
    Math.min(getWidth(column), getWidth(column) > fits.characters ? 45 : 24),
  )
  const shares = columns.map(({ numeric }, index) => {
    const share = Math.floor((1000 * ((widths[index] ?? 0) + 2)) / sum(widths)) / 1000
    const ragged = numeric ? '\\raggedleft' : '\\raggedright'
    return `>{${ragged}\\arraybackslash}p{\\dimexpr${share}\\linewidth-2\\tabcolsep}`
  })
  return `%\n${shares.map((share) => `  ${share}%\n`).join('')}`
}
