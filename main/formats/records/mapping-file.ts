/** A mapping as a file, which is JSON that a person may edit. */
import { fileError } from '../../../shared/errors.ts'
import { mapping, type Mapping } from '../../../shared/mapping.ts'
import { writeWholeFile } from '../../disk/drafts.ts'
import { readJson } from '../common/json.ts'
import { BrokenRecord, validated } from '../common/records.ts'

export async function readMappingFile(path: string): Promise<Mapping> {
  const { value } = await readJson(path, {})
  try {
    return validated(mapping, value)
  } catch (error) {
    throw error instanceof BrokenRecord
      ? fileError({ file: path, cause: `it is no mapping: ${error.message}` })
      : error
  }
}

export const writeMappingFile = (path: string, saved: Mapping): void =>
  writeWholeFile(path, [`${JSON.stringify(saved, null, 2)}\n`])
