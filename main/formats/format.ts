/** What a file format provides, and what its reader and writer are given. */
import type { CorpusItem } from '../../shared/corpus.ts'
import type { Problem } from '../../shared/errors.ts'
import type { Mapping, MappingPreview } from '../../shared/mapping.ts'
import type { ColumnMapping, FeatureChoice } from '../../shared/views/corpus.ts'
import type { Feature } from './common/features.ts'

export interface ReadOptions {
  /** Any WHATWG encoding name, for a file that is not UTF-8. */
  readonly encoding?: string
  /** Whether the options were chosen for several files. If so, what a file declares of itself overrules them. */
  readonly isOneOfSeveral?: boolean
  /** Whether only the start is wanted, as for a preview. A slow reader may then cut a document short. */
  readonly isGlance?: boolean
  /** The other files of the same document. */
  readonly together?: readonly string[]
  /** The features of WebAnno or UIMA layers that hold types and labels, as `Layer.feature` or `feature`. */
  readonly features?: readonly string[]
  /** The features to use where `features` names none, guessed from all of the import's files. */
  readonly guessedFeatures?: readonly string[]
  /** Called for each layer that has several features to choose from. */
  readonly offerFeatures?: (choice: FeatureChoice) => void
  /** Which column holds what, for tables. Left out, the header decides. */
  readonly columns?: ColumnMapping
  /** Which field has which role, for records and tables. Left out, the content decides. */
  readonly mapping?: Mapping
  /** Called for a broken record, which the reader then leaves out. It throws where the import is strict. */
  readonly problem: (problem: Problem) => void
  /** Called for valid content that gives no mention or label, named as a plural. Counts add up, and default to 1. */
  readonly passOver?: (what: string, count?: number) => void
  /** Called with a sentence that says what the reader assumed, such as which column it took for the head. Repeats are shown once. */
  readonly assume?: (note: string) => void
  /** Called with the part of the file read so far, from 0 to 1. */
  readonly progress?: (fraction: number) => void
}

export interface WriteOptions {
  /** Called for each thing that the format cannot hold, named as a plural: "unlabelled pairs". Counts add up, and are 1 where left out. */
  readonly lose: (what: string, count?: number) => void
  /** Adds a small file that the format's tool needs. `rel2id.json` lands beside `train.jsonl` as `train.rel2id.json`, or inside a folder as it is. */
  readonly companion?: (name: string, text: string) => void
  /** Where the addresses of RDF begin, if the project has chosen. */
  readonly baseAddress?: string
  /** The facts are a run's predictions, so all are pending, and a format of accepted facts writes them too. */
  readonly arePredictions?: boolean
}

/** The start of a file, by which its format is recognised. */
export interface FileSample {
  /** In lower case, with its dot. */
  readonly extension: string
  readonly text: string
  /** The end of a ZIP archive, where it lists its files. */
  readonly zipDirectory?: string
}

/**
 * A file format. A reader throws `fileError` for a file that it cannot read at all. A writer is given
 * items in the order in which `corpusItem` lists their kinds, and may iterate over them more than once.
 */
export interface Format {
  readonly id: string
  readonly name: string
  /** With their dots; the first is the one it is written with. */
  readonly extensions: readonly string[]
  /** Whether its files are not text. */
  readonly binary?: boolean
  /** Whether a file is one document, which is read whole or not at all. Among others, a bad one is then passed over. */
  readonly isOneDocument?: boolean
  /** The features that survive `write`. `reportLosses` reports the others. */
  readonly holds?: readonly Feature[]
  readonly recognises: (fileStart: FileSample) => boolean
  readonly read?: (path: string, options: ReadOptions) => AsyncIterable<CorpusItem>
  /** The fields of a table or of records, and the mapping that `read` would use. */
  readonly previewMapping?: (path: string, options: ReadOptions) => Promise<MappingPreview>
  readonly write?: (items: Iterable<CorpusItem>, path: string, options: WriteOptions) => Promise<void>
  /** Whether its tool's loader stops at a pair that has no label. */
  readonly needsLabels?: boolean
  /** Whether `write` makes a folder of files. */
  readonly writesFolder?: boolean
}
