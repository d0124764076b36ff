/** Records from a Parquet file, a row group at a time. Hugging Face's metadata gives numbered classes their names. */
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, type FileMetaData } from 'hyparquet'
import { compressors } from 'hyparquet-compressors'
import { fileError } from '../../../../shared/errors.ts'
import { limits, megabytes, pastLimit, tooLarge } from '../../../../shared/limits.ts'
import type { TextOptions } from '../../common/files.ts'
import type { Located } from '../../common/records.ts'
import { isList, isObject, select } from '../paths.ts'

export const startsAsParquet = (text: string): boolean => /^PAR1\p{Cc}/u.test(text)

export async function* readParquet(
  path: string,
  { progress }: TextOptions,
): AsyncGenerator<Located<unknown>> {
  const refuse = (): never => {
    throw fileError({ file: path, cause: 'it is a Parquet file that is damaged, cut short or encrypted.' })
  }
  const file = await asyncBufferFromFile(path)
  const metadata = await parquetMetadataAsync(file).catch(refuse)
  const excess = describeExcess(metadata)
  if (excess) throw tooLarge({ file: path, cause: excess })
  const features = readFeatures(metadata)
  let rowStart = 0
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows)
    const rows = await parquetReadObjects({
      file,
      metadata,
      compressors,
      rowStart,
      rowEnd,
      geoparquet: false,
    }).catch(refuse)
    for (const row of rows) {
      yield { value: toPlain(row, features), line: undefined, place: `row ${++rowStart}` }
      progress?.(rowStart / Number(metadata.num_rows))
    }
  }
}

/** The footer says how large each row group is once unpacked, so a file past a limit is refused before any is read. */
function describeExcess({ row_groups: groups }: FileMetaData): string | undefined {
  for (const { columns, num_rows: rows } of groups) {
    const sum = (key: 'total_uncompressed_size' | 'num_values') =>
      columns.reduce((total, column) => total + Number(column.meta_data?.[key] ?? 0), 0)
    const advice = 'write it again with smaller row groups.'
    if (sum('total_uncompressed_size') > limits.fileBytes)
      return `a row group is larger than ${megabytes(limits.fileBytes)} once unpacked, which is the limit; ${advice}`
    const cause = pastLimit(
      'a row group',
      Math.max(Number(rows), sum('num_values')),
      'values',
      limits.parquetValues,
    )
    if (cause) return `${cause.slice(0, -1)}; ${advice}`
  }
  return undefined
}

function readFeatures({ key_value_metadata: entries = [] }: FileMetaData): unknown {
  try {
    const written = entries.find(({ key }) => key === 'huggingface')?.value ?? '{}'
    return select(JSON.parse(written), 'info.features')[0]?.value
  } catch {
    return undefined
  }
}

/** A value as JSON would have it. `feature` describes it, and a list's feature describes its items. */
function toPlain(value: unknown, feature: unknown): unknown {
  if (isList(feature)) return toPlain(value, feature[0])
  if (isObject(feature) && typeof feature._type === 'string' && 'feature' in feature)
    return toPlain(value, feature.feature)
  if (isList(value)) return value.map((item) => toPlain(item, feature))
  if (value instanceof Date) return (value.toJSON() as string | null)?.replace('T00:00:00.000Z', '')
  if (ArrayBuffer.isView(value)) return null
  if (isObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        toPlain(item, isObject(feature) ? feature[key] : undefined),
      ]),
    )
  if (typeof value !== 'bigint' && typeof value !== 'number') return value
  // A missing class is numbered -1.
  if (isObject(feature) && isList(feature.names)) return feature.names[Number(value)] ?? null
  return typeof value === 'bigint' && !Number.isSafeInteger(Number(value)) ? String(value) : Number(value)
}
