/** The tasks of the long-lived jobs behind the Facts, Patterns and Graph screens. A job's tasks share one connection to the project. */
import { Store } from '../../store/store.ts'
import { createFactsWorkbenchTasks } from '../facts/workbench-tasks.ts'
import { createGraphWorkbenchTasks } from '../graph/workbench-tasks.ts'
import { createReadingsWorkbenchTasks } from '../labelling/readings/workbench-tasks.ts'
import { createPatternsWorkbenchTasks } from '../patterns/workbench-tasks.ts'
import { createSingleCache, type OpenStore } from './workbench-request.ts'

export type WorkbenchTask = keyof ReturnType<typeof workbenchTasks>

export function workbenchTasks() {
  const cachedStore = createSingleCache<Store>()
  const openStore: OpenStore = ({ project }) => cachedStore(project, () => new Store(project, { bulk: true }))
  return {
    ...createFactsWorkbenchTasks(openStore),
    ...createGraphWorkbenchTasks(openStore),
    ...createPatternsWorkbenchTasks(openStore),
    ...createReadingsWorkbenchTasks(openStore),
  }
}
