import {
  Boxes,
  ChartLine,
  Library,
  Network,
  Orbit,
  Regex,
  Tag,
  Waypoints,
  type LucideIcon,
} from 'lucide-react'
import type { ComponentType } from 'react'
import type { ScreenName } from '../navigation.tsx'
import { CorpusScreen } from './corpus/index.tsx'
import { FactsScreen } from './facts/index.tsx'
import { GraphScreen } from './graph/index.tsx'
import { LabelScreen } from './labelling/index.tsx'
import { ModelsScreen } from './training/index.tsx'
import { PatternsScreen } from './patterns/index.tsx'
import { ScoresScreen } from './evaluation/index.tsx'
import { TermsScreen } from './terms/index.tsx'

interface Screen {
  readonly name: ScreenName
  readonly title: string
  readonly icon: LucideIcon
  readonly component: ComponentType
}

/** In the order of the rail. The command `go.NAME` leads to each. */
export const screens: readonly Screen[] = [
  { name: 'corpus', title: 'Corpus', icon: Library, component: CorpusScreen },
  { name: 'label', title: 'Label', icon: Tag, component: LabelScreen },
  { name: 'facts', title: 'Facts', icon: Waypoints, component: FactsScreen },
  { name: 'patterns', title: 'Patterns', icon: Regex, component: PatternsScreen },
  { name: 'models', title: 'Models', icon: Boxes, component: ModelsScreen },
  { name: 'scores', title: 'Scores', icon: ChartLine, component: ScoresScreen },
  { name: 'terms', title: 'Term pairs', icon: Orbit, component: TermsScreen },
  { name: 'graph', title: 'Graph', icon: Network, component: GraphScreen },
]
