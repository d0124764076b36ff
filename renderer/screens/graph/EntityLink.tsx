import { useNavigation } from '../../navigation.tsx'

/** Gives a function that opens an entity's page, from which Escape leads back here. */
export function useOpenEntity(): (entityId: number) => void {
  const { place, go } = useNavigation()
  return (entityId) => go({ screen: 'graph', entityId, from: place })
}

export function EntityLink({ id, name }: { id: number; name: string }) {
  const open = useOpenEntity()
  return (
    <button
      className="text-button entity-link truncate"
      title={`Open the page of ${name}`}
      onClick={() => open(id)}
    >
      <bdi>{name}</bdi>
    </button>
  )
}
