/** RELATA_SIZES lists the sizes. RELATA_PROJECTS names a folder in which the projects are kept for the next run. */
import { join } from 'node:path'
import { scratchFolder } from '../../../support/files.ts'

export const sizes = (process.env.RELATA_SIZES ?? '10000,100000,1000000').split(',').map(Number)

const kept = process.env.RELATA_PROJECTS ?? scratchFolder()

export const folderOf = (size: number) => join(kept, `sentences-${size}`)
export const projectOf = (size: number) => join(folderOf(size), 'project.relata')

export const whole = (number: number) => Math.round(number).toLocaleString('en')
