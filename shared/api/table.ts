/**
 * Everything that the window can ask of the main process. One entry gives a method its validation,
 * its types on both sides, and the queries that it refreshes. A method that runs a job resolves when
 * the job ends; meanwhile `jobs` events report it and `jobs.cancel` stops it.
 */
import { z } from 'zod'
import * as project from '../views/project.ts'
import { campaigns } from './campaigns.ts'
import { chains } from './chains.ts'
import { corpus } from './corpus.ts'
import { documentRelations } from './document-relations.ts'
import { entities } from './entities.ts'
import { evaluation } from './evaluation/index.ts'
import { extractor } from './extractor.ts'
import { facts } from './facts.ts'
import { graph } from './graph.ts'
import { labelling } from './labelling.ts'
import { pages } from './pages.ts'
import { patterns } from './patterns.ts'
import { projects } from './projects/index.ts'
import { teaching } from './teaching.ts'
import { terms } from './terms.ts'
import { training } from './training.ts'
import { action, path } from './method.ts'

/** Served by the features, with or without a window. */
export const workspaceApi = {
  ...projects,
  ...corpus,
  ...pages,
  ...entities,
  ...extractor,
  ...chains,
  ...teaching,
  ...labelling,
  ...facts,
  ...documentRelations,
  ...graph,
  ...patterns,
  ...training,
  ...evaluation,
  ...campaigns,
  ...terms,
}

const filters = z.array(z.object({ name: z.string(), extensions: z.array(z.string()) })).default([])

/** Served by the Electron shell. A dismissed dialog gives no path. */
export const shellApi = {
  'dialog.open': action<string[]>()(
    z.object({ title: z.string(), filters, pick: z.enum(['file', 'files', 'folder']) }),
  ),
  'dialog.save': action<string | null>()(z.object({ title: z.string(), filters, name: z.string() })),
  'shell.reveal': action()(path),
  'shell.menu': action()(z.object({ menu: project.menu })),
}

export const api = { ...workspaceApi, ...shellApi }
