import { ScreenHeader } from '../../widgets/index.ts'

export function FactsScreen() {
  return (
    <div className="screen">
      <ScreenHeader title="Facts" />
    </div>
  )
}
