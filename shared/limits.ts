/** The sizes past which Relata refuses or cuts. docs/formats.md lists them for users. */
export const limits = {
  /** A file that must be read whole. Formats of one record a line are streamed, and have no such limit. */
  fileBytes: 400 * 2 ** 20,
  /** One line of a streamed file. */
  lineCharacters: 100_000_000,
  /** A longer stretch with no sentence end is cut at a space. */
  sentenceCharacters: 2_000,
  /** A longer document is divided into passages of about this length. */
  passageCharacters: 3_000,
  /** A crowded sentence proposes only its closest pairs. */
  pairsPerSentence: 200,
  /** A rule's length, the largest gap or count in it, and its size with every count written out. */
  ruleCharacters: 500,
  ruleRepeats: 20,
  ruleStates: 500,
  /** A larger corpus is sampled, for a rule's figures and for similar paths. */
  pairsPerTrial: 20_000,
  sentencesForPaths: 200_000,
} as const
