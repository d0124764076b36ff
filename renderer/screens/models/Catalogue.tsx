import type { ModelInfo } from '../../../shared/views/scores.ts'

interface CatalogueProps {
  readonly models: readonly ModelInfo[]
  readonly chosen: ModelInfo
  readonly onChoose: (model: ModelInfo) => void
}

export function Catalogue({ models, chosen, onChoose }: CatalogueProps) {
  return (
    <div
      className="catalogue"
      role="radiogroup"
      aria-label="Model"
      onKeyDown={(event) => {
        // Here the arrows choose a model, not a run.
        if (event.key.startsWith('Arrow')) event.stopPropagation()
      }}
    >
      {models.map((model) => (
        <label key={model.id} title={model.summary}>
          <input
            type="radio"
            name="model"
            checked={model.id === chosen.id}
            onChange={() => onChoose(model)}
          />
          {model.name}
        </label>
      ))}
      <p className="muted small">{chosen.summary}</p>
    </div>
  )
}
