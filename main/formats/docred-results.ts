/** The `result.json` that DocRED's scorer takes: facts that cite a document by its title and entities by their places. */
import { z } from 'zod'
import { hasJsonKeys, jsonOffset, jsonRecords } from './common/json.ts'
import { collect, convertRecords, validated } from './common/records.ts'
import type { FileSample, ReadOptions } from './format.ts'

const index = jsonOffset.pipe(z.int().nonnegative())
const schema = z.object({
  title: z.string(),
  h_idx: index,
  t_idx: index,
  r: z.string(),
  score: z.number().nullish(),
})
export type DocredResult = z.infer<typeof schema>

export const isDocredResults = (fileStart: FileSample): boolean => hasJsonKeys(fileStart, 'h_idx', 't_idx')

export const readDocredResults = (path: string, options: ReadOptions): Promise<DocredResult[]> =>
  collect(
    convertRecords(jsonRecords(path, options), { path, what: 'DocRED result', ...options }, (value) => [
      validated(schema, value),
    ]),
  )
