import { ScreenHeader } from '../../widgets/index.ts'

export function LabelScreen() {
  return (
    <div className="screen">
      <ScreenHeader title="Label" />
    </div>
  )
}
