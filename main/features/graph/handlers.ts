/** Handlers of the Graph screen. Whatever reads all the facts is asked of its workbench. */
import { writeFile } from 'node:fs/promises'
import { listEntityMentions } from '../../store/graph/entity-page.ts'
import { replaceFile } from '../common/replace-file.ts'
import type { Handlers, Session } from '../session.ts'

export const graphHandlers = {
  'graph.summary': ({ graphWorkbench }) => graphWorkbench.ask('summariseGraph', {}),
  'graph.view': ({ graphWorkbench }, input) => graphWorkbench.ask('viewGraph', input),
  'graph.facts': ({ graphWorkbench }, input) => graphWorkbench.ask('listGraphFacts', input),
  'graph.findEntities': ({ graphWorkbench }, input) => graphWorkbench.ask('findGraphEntities', input),
  'graph.entity': ({ graphWorkbench }, input) => graphWorkbench.ask('readEntityPage', input),
  'graph.mentions': ({ store }, input) => listEntityMentions(store, input),
  'graph.savePicture': (_session, { path, bytes }) => replaceFile(path, (draft) => writeFile(draft, bytes)),
} satisfies Handlers<Session>
