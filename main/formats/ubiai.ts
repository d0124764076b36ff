/**
 * UBIAI's JSON, which spaCy's relation tutorials use, often named .txt. A record's `tokens` are its mentions,
 * and a relation cites each of two by its `token_start`.
 */
import type { Mapping } from '../../shared/mapping.ts'
import { hasJsonKeys, jsonRecords } from './common/json.ts'
import type { Format } from './format.ts'
import { readRecords } from './records/read.ts'

const mapping: Mapping = {
  roles: {
    name: 'documentName',
    text: 'document',
    mention: 'tokens[].text',
    mentionStart: 'tokens[].start',
    mentionEnd: 'tokens[].end',
    mentionKey: 'tokens[].token_start',
    mentionType: 'tokens[].entityLabel',
    headKey: 'relations[].head',
    tailKey: 'relations[].child',
    relation: 'relations[].relationLabel',
  },
}

export const ubiai: Format = {
  id: 'ubiai',
  name: 'UBIAI',
  extensions: ['.json', '.txt'],
  recognises: (fileStart) => hasJsonKeys(fileStart, 'document', 'tokens', 'entityLabel'),
  read: (path, options) => readRecords(jsonRecords(path, options), path, { ...options, mapping }),
}
