import { ApiProvider } from '../api/ApiProvider.tsx'
import { CommandProvider } from '../commands/CommandProvider.tsx'
import { NavigationProvider, useNavigation } from '../navigation.tsx'
import { screens } from '../screens/catalogue.ts'
import { ToastProvider } from '../widgets/Toasts.tsx'
import { ProjectDialogs } from './ProjectDialogs.tsx'
import { Rail } from './Rail.tsx'

function Workspace() {
  const current = useNavigation().place?.screen ?? 'label'
  return (
    <div className="workspace">
      <Rail current={current} />
      <main>{screens.map(({ name, component: Screen }) => name === current && <Screen key={name} />)}</main>
      <ProjectDialogs />
    </div>
  )
}

export function App() {
  return (
    <ToastProvider>
      <ApiProvider>
        <CommandProvider>
          <NavigationProvider>
            <Workspace />
          </NavigationProvider>
        </CommandProvider>
      </ApiProvider>
    </ToastProvider>
  )
}
