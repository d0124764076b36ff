import { Check, X } from 'lucide-react'
import { useReducer } from 'react'
import type { ProjectInfo } from '../../shared/views/project.ts'
import { useApiQuery } from '../api/index.ts'
import { useCommand } from '../commands/index.ts'
import { useNavigation, type ScreenName } from '../navigation.tsx'
import { IconButton } from '../widgets/index.ts'
import { dismissTour, hasTour } from './tourMemory.ts'

const labelsToTry = 10

const steps = [
  { screen: 'label', text: `Label ${labelsToTry} pairs with the digit keys` },
  { screen: 'facts', text: 'Grow facts from a few seeds' },
  { screen: 'scores', text: 'See how the F1 has moved' },
] as const

/** Three steps that take a newcomer through the sample. */
export function Tour({ project, current }: { project: ProjectInfo; current: ScreenName }) {
  const { go } = useNavigation()
  const [, redraw] = useReducer((count: number) => count + 1, 0)
  const shown = hasTour(project)
  const labelled = useApiQuery('label.counts', shown ? {} : null).data?.mine ?? 0
  useCommand(
    'view.dismissTour',
    () => {
      dismissTour()
      redraw()
    },
    shown,
  )
  if (!shown) return null

  return (
    <aside className="tour row small" aria-label="Tour of the sample">
      <strong>Try it in two minutes</strong>
      {steps.map(({ screen, text }, index) => (
        <button
          key={screen}
          className="row"
          aria-current={screen === current ? 'step' : undefined}
          onClick={() => go({ screen })}
        >
          <span className="tour-number">
            {screen === 'label' && labelled >= labelsToTry ? <Check aria-label="Done" /> : index + 1}
          </span>
          <span className="truncate">{text}</span>
        </button>
      ))}
      <span className="grow" />
      <IconButton icon={X} label="Dismiss the tour" command="view.dismissTour" />
    </aside>
  )
}
