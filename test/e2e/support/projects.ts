import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { data, root, scratchFile, scratchFolder } from '../../support/files.ts'

/** A new project, made by one `relata import` for each list of arguments. */
export function importedProject(...imports: readonly (readonly string[])[]): string {
  const project = join(scratchFolder(), 'corpus.relata')
  for (const args of imports)
    execFileSync(process.execPath, [join(root, 'scripts/relata.mjs'), 'import', project, ...args], {
      stdio: 'pipe',
    })
  return project
}

/** The first records of one of SemEval's files. Training on all of them would only make a test slower. */
export function semevalPart(name: string, count: number): string {
  const records = readFileSync(data(`semeval2010-task8/${name}`), 'utf8').split(/^(?=\d+\t")/m)
  return scratchFile(name, records.slice(0, count).join(''))
}

/** The first records of each of FewRel's relations. */
export function fewrelPart(count: number): string {
  const whole: Record<string, unknown[]> = JSON.parse(readFileSync(data('fewrel/val_wiki.json'), 'utf8'))
  const part = Object.entries(whole).map(([relation, records]) => [relation, records.slice(0, count)])
  return scratchFile('val_wiki.json', JSON.stringify(Object.fromEntries(part)))
}
