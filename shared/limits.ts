import { describeProblem, RelataError, type Problem } from './errors.ts'

/** The sizes past which Relata refuses or cuts. docs/formats.md lists them for users. */
export const limits = {
  /**
   * A file that must be read whole, or a workbook unpacked. Formats of one record a line are streamed, and have no
   * such limit.
   */
  fileBytes: 400 * 2 ** 20,
  /** The text and markup of a Word file or an EPUB book, unpacked. Its pictures do not count. */
  markupBytes: 100 * 2 ** 20,
  /** The text of a PDF, a Word file or an EPUB book. */
  documentCharacters: 10_000_000,
  pdfPages: 5_000,
  /** What opening a PDF, or reading one page of it, may take. */
  pdfPageSeconds: 20,
  pdfPageBytes: 2 ** 30,
  /** The separately placed pieces of text on one page of a PDF, and on all. */
  pdfPageRuns: 50_000,
  pdfRuns: 2_000_000,
  /** A larger PDF is read, but not kept in the project. It must fit on a line of the project's export. */
  keptPdfBytes: 50 * 2 ** 20,
  /** An INCEpTION archive, with the archives inside it, unpacked. Its files are unpacked one at a time. */
  projectArchiveBytes: 4000 * 2 ** 20,
  /** One line of a streamed file, or one record of streamed XML. */
  lineCharacters: 100_000_000,
  /** A CoNLL-U file is streamed by the document, and without `# newdoc` it is all one. */
  documentLines: 5_000_000,
  /** The rectangles that hold a workbook's filled cells. */
  workbookCells: 50_000_000,
  /** The values in one row group of a Parquet file, which is read whole. Its unpacked size is held to `fileBytes`. */
  parquetValues: 50_000_000,
  /** Elements of HTML, XML or Markdown, or CoNLL-U's mentions, inside one another. Old pages leave many tags open. */
  nesting: 2_000,
  jsonNesting: 500,
  /** The signs that may open or close emphasis or a link, in one paragraph of Markdown. */
  marksPerParagraph: 20_000,
  /** A sentence whose bounds come from the file cannot be split, and a table's cell may hold a whole article. */
  givenSentenceCharacters: 100_000,
  givenSentenceTokens: 20_000,
  mentionsPerSentence: 1_000,
  /** A longer stretch with no sentence end is cut at a space. */
  sentenceCharacters: 2_000,
  /** A longer document is divided into passages of about this length. */
  passageCharacters: 3_000,
  /** In a sentence with many mentions, only the closest pairs are proposed. */
  pairsPerSentence: 200,
  /** A rule's length, the largest gap or count in it, and its size with every count written out. */
  ruleCharacters: 500,
  ruleRepeats: 20,
  ruleStates: 500,
  /** A larger corpus is sampled, for a rule's figures and for similar paths. */
  pairsPerTrial: 20_000,
  sentencesForPaths: 200_000,
  /** A saved model that is kept compressed, once it is unpacked. */
  modelBytes: 500 * 2 ** 20,
  /** The part of a network's or an encoder's files that describes it: a header, a configuration, a tokeniser. */
  descriptionBytes: 100 * 2 ** 20,
  /** The dimensions of a word vector. */
  vectorWidth: 20_000,
} as const

export const tooLarge = (problem: Problem): RelataError =>
  new RelataError('too-large', describeProblem(problem))

export const megabytes = (bytes: number): string => `${bytes / 2 ** 20} MB`

/**
 * The reason for a refusal, or undefined within the limit. For example: "a sentence has 1,200 mentions, and the
 * limit is 1,000."
 */
export const pastLimit = (thing: string, count: number, units: string, limit: number): string | undefined =>
  count > limit
    ? `${thing} has ${count.toLocaleString('en')} ${units}, and the limit is ${limit.toLocaleString('en')}.`
    : undefined

export const tooDeep = (things: string, limit: number): string =>
  `${things} are nested more than ${limit.toLocaleString('en')} deep, which is the limit.`
