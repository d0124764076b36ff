import { ScreenHeader } from '../../widgets/index.ts'

export function ModelsScreen() {
  return (
    <div className="screen">
      <ScreenHeader title="Models" />
    </div>
  )
}
