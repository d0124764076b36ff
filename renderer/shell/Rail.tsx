import { useCommands } from '../commands/index.ts'
import { useNavigation, type ScreenName } from '../navigation.tsx'
import { screens } from '../screens/catalogue.ts'

export function Rail({ current }: { current: ScreenName }) {
  const { go } = useNavigation()
  useCommands(Object.fromEntries(screens.map(({ name }) => [`go.${name}`, () => go({ screen: name })])))
  return (
    <nav className="rail" aria-label="Screens">
      {screens.map(({ name, title, icon: Icon }) => (
        <button
          key={name}
          className="rail-item"
          aria-current={name === current ? 'page' : undefined}
          onClick={() => go({ screen: name })}
        >
          <Icon />
          {title}
        </button>
      ))}
    </nav>
  )
}
