import { useCommands } from '../../../../commands/index.ts'
import { digitCommand } from '../../commands.ts'
import { digits } from '../../relations/schema.ts'

/** Binds each digit that stands for something, alone and with Shift. */
export function useDigits<T>(
  meaning: (digit: number) => T | undefined,
  choose: (chosen: T, shifted: boolean) => void,
) {
  useCommands(
    Object.fromEntries(
      digits.flatMap((digit) => {
        const chosen = meaning(digit)
        if (chosen === undefined) return []
        return [false, true].map(
          (shifted) => [digitCommand(digit, shifted), () => choose(chosen, shifted)] as const,
        )
      }),
    ),
  )
}
