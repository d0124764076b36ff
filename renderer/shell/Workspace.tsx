import type { ProjectInfo } from '../../shared/views/project.ts'
import { useNavigation } from '../navigation.tsx'
import { screens } from '../screens/catalogue.ts'
import { ErrorBoundary } from './ErrorBoundary.tsx'
import { ProjectDialogs } from './ProjectDialogs.tsx'
import { Rail } from './Rail.tsx'
import { StatusBar } from './StatusBar.tsx'
import { Tour } from './Tour.tsx'

/** The window while a project is open. */
export function Workspace({ project }: { project: ProjectInfo }) {
  const current = useNavigation().place.screen
  return (
    <div className="workspace">
      <Rail current={current} />
      <main>
        <Tour project={project} current={current} />
        <ErrorBoundary key={current}>
          {screens.map(({ name, component: Screen }) => name === current && <Screen key={name} />)}
        </ErrorBoundary>
      </main>
      <StatusBar project={project} />
      <ProjectDialogs />
    </div>
  )
}
