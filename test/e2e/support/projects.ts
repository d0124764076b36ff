import { readFileSync } from 'node:fs'
import { data, scratchFile } from '../../support/files.ts'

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
