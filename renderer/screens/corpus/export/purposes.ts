/** What people export for, and the formats that serve each purpose. */

export interface Purpose {
  readonly label: string
  readonly detail: string
  /** The first is the usual one. */
  readonly formats: readonly [string, ...string[]]
}

/** It stands for every format that no other purpose lists. */
const training: Purpose = {
  label: 'Train or annotate in another tool',
  detail: 'The text with its entities and labels',
  formats: ['csv'],
}

export const purposes: readonly Purpose[] = [
  {
    label: 'Read or share the facts',
    detail: 'Excel, Numbers or Google Sheets',
    formats: ['xlsx', 'facts-csv'],
  },
  { label: 'Draw the graph', detail: 'Gephi, Cytoscape, yEd or NetworkX', formats: ['graphml'] },
  { label: 'Query a graph database', detail: 'Neo4j', formats: ['neo4j'] },
  { label: 'Publish linked data', detail: 'RDF, for a triple store', formats: ['turtle', 'n-triples'] },
  { label: 'Use the facts in a script', detail: 'JSON Lines', formats: ['facts-jsonl', 'triples'] },
  training,
  { label: 'Back up or move the project', detail: 'Everything, for Relata', formats: ['relata'] },
]

export const findPurpose = (formatId: string): Purpose =>
  purposes.find(({ formats }) => formats.includes(formatId)) ?? training

export const hints: Readonly<Partial<Record<string, string>>> = {
  relata: 'Keeps everything in the project.',
  xlsx: 'Three sheets: every fact with its status and confidence, its sentences with their pages, and the entities.',
  'facts-csv': 'Every fact with its status, confidence, sentences, documents and pages.',
  'facts-jsonl': 'One line for each fact, with its status, confidence, sentences, documents and pages.',
  triples: 'One line for each seed and each accepted fact, with no evidence.',
  graphml: 'Each edge has its sentences and pages. Pending facts are marked, and rejected ones left out.',
  neo4j:
    'A folder of files, and the command that loads them. Pending facts are marked, and rejected ones left out.',
  turtle: 'Accepted facts are triples, with their evidence. Pending ones are described but not asserted.',
  'n-triples': 'Seeds and accepted facts as triples, with their evidence.',
}
