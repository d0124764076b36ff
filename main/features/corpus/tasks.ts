/** What a job process can do for the corpus. */
import { analyse } from './analyse.ts'
import { changeLanguage } from './change-language.ts'
import { exportProject } from './export/export.ts'
import { importFiles } from './import/import.ts'
import { previewImport } from './import/preview.ts'
import { parseFile } from './parse.ts'
import { removalTasks } from './removal.ts'

export const corpusTasks = {
  analyse,
  changeLanguage,
  exportProject,
  importFiles,
  previewImport,
  parseFile,
  ...removalTasks,
}
